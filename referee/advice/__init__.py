"""Teaching, as pure functions of a position: hints, the coach, bots, drills and the rulebook.

None of it has rules of its own. It asks the engine what is legal, and what would be called.
"""
