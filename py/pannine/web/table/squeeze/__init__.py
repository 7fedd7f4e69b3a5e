"""The squeeze. Loaded when it is first needed."""
