"""Cards, shoes, pay tables and settlement. Nothing here knows a probability."""
