"""A player's table: rounds, bankroll, history, saves and links. Nothing here touches a page."""
