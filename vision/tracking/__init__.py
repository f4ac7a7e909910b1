"""Follows a game from looks at the table. It never sees a pixel.

`sites` boils looks down to `clues`. `search` keeps the likeliest stories that explain them, which
`shedding` or `totit` proposes and `costs` weighs. `minutes` writes the best story into the log, and
`calls` and `doubts` decide what is said aloud.
"""
