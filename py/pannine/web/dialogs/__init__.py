"""What the table's dialogs show: rules, games, pays, settings. Loaded when first asked for."""
