"""The dialogs of the seats: sitting someone down, a look at a seat, and leaving the table."""
