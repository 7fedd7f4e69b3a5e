"""The record: history, roads, luck and marks. Loaded when it is first asked for."""
