"""Seeded films of games seen from above, with their true moves and fouls.

`games` makes a record, which becomes `actions` on piles. `habits` vary them, and `choreography` and
`interludes` time them on a `stage`. `rendering` draws each moment of that `performance`, and
`sightings` reports it with no pixels. `film` puts these together, with the `behaviours` asked for.
A real room's `conditions` also change the `framing`, and what the `room` adds to each picture.
"""
