"""Where a table's frames come from, at the pace of the game."""
