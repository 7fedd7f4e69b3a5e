"""What a table may be used for: a match, a lesson, a system being watched, count training."""
