"""Follows a game from looks at the table. It never sees a pixel.

`sites` and `reach` boil looks down to `clues`. `search` keeps the likeliest stories that explain
them: `arrivals`, `departures` and `payments` propose the `acts`, and `costs` weighs them. `calls`
decides what is said aloud.
"""
