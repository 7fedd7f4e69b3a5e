"""A table as JSON: writing it, reading it, and migrating earlier versions."""
