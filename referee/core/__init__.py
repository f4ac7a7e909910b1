"""The values that everything else speaks of: cards, events, fouls, a game and a position."""
