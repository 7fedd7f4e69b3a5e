"""The table on the page: the stage, its views and the squeeze."""
