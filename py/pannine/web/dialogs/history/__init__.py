"""The History dialog, and the panel's view of the shoe so far. Loaded on demand."""
