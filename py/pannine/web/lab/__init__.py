"""The Lab, loaded on demand. Only `page` and `workers` touch the browser."""
