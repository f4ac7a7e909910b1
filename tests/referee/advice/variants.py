"""Every game with every set of its house rules."""

from itertools import combinations

import pytest

from juse.referee import GAMES
from juse.referee.advice.rulebook import Rulebook

BOOKS = [
    Rulebook(game, frozenset(options))
    for game in GAMES.values()
    for size in range(len(game.options) + 1)
    for options in combinations(game.options, size)
]

every_book = pytest.mark.parametrize(
    "book", BOOKS, ids=["+".join([book.game.name, *sorted(book.options)]) for book in BOOKS]
)
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
