"""Turns the repository and its npm packages into the static site. Not shipped."""
