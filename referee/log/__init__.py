"""A game's append-only log, and what is computed from logs: matches and players' figures."""
