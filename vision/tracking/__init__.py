"""Follows a game from the scene's observations. It never sees a pixel.

`shedding/` or `totit/` proposes hypotheses that explain them, `search/` keeps the likeliest, and
`calling/` writes the best into the log and decides what is said aloud. `tracker.py` joins them.
"""
