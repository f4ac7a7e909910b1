"""Follows a game from the scene's observations. It never sees a pixel.

`search` keeps the likeliest stories that explain them, which
`shedding` or `totit` proposes and `costs` weighs. `minutes` writes the best story into the log, and
`calls` and `doubts` decide what is said aloud.
"""
