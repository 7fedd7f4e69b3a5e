"""A setup or a table as a link, and back."""
