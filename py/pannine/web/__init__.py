"""The page: events in, views out. The only package that touches a browser."""
