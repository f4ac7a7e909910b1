"""Follows a game from looks at the table. It never sees a pixel.

`sites` and `reach` boil looks down to `clues`. `search` keeps the likeliest stories that explain
them, each made of `acts` that are weighed by `costs`. `calls` decides what is said aloud.
"""
