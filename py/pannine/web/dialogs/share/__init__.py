"""The Share dialog and its QR code. Loaded when it is first asked for."""
