"""Each result as tables of figures, described once and rendered as HTML, terminal text or CSV."""
