"""The table on the page: the stage and its views, the squeeze and the trainer."""
