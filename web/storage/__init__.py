"""The SQLite database of games, players and preferences."""
