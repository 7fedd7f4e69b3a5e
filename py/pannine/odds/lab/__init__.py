"""The Lab's mathematics: what follows when the pays, the shoe or the strategy are changed."""
