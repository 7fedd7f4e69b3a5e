"""The Lab, loaded on demand. Only `page` touches the browser."""
