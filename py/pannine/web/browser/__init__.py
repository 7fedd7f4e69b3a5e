"""The browser's own services: DOM, storage, address, tabs, sound and focus."""
