"""What is kept on the device: the store, the saved formats, and export and import."""
