"""Markup and text for each part of the page. Pure, so it runs at build time and in tests too."""
