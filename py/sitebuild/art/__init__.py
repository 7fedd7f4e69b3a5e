"""Pictures, drawn as SVG that needs no font."""
