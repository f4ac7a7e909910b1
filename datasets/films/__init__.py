"""Seeded films of shedding games seen from above, with their true moves and fouls.

A record becomes `actions` on piles, `habits` vary them, `choreography` times them on a `layout`,
and `rendering` draws each moment. `film` puts the stages together.
"""
