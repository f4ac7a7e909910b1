"""Follows a game from the scene's observations. It never sees a pixel.

`search` keeps the likeliest stories that explain them, which
`shedding` or `totit` proposes and `weights` prices. `minutes` writes the best story into the log,
and `suspicions` and `questions` decide what is said aloud.
"""
