"""What every part draws with: slot painting, widgets, cards and charts."""
