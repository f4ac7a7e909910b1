"""How a user changes a game, at its table or afterwards, and undoes that."""
