"""The two kinds of game, shedding and capturing, and the table that their cards move on."""
