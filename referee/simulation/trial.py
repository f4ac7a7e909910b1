"""Trying a user's rules out, to see whether their games end."""

from typing import NamedTuple

from ..core.game import Game
from ..core.position import Ending
from ..engine.verdict import judge
from .playing import simulate

GAMES_TRIED = 4  # At each size of table. An endless game takes about a tenth of a second.
LONGEST_GAME = 2_000  # Cards played: well over an hour at a table.


class Trial(NamedTuple):
    players: int
    games: int
    endless: int


def trials(game: Game) -> list[Trial]:
    """At the smallest table, a middling one and the largest."""
    sizes = dict.fromkeys(game.players[n] for n in (0, len(game.players) // 2, -1))
    return [
        Trial(size, GAMES_TRIED, sum(_is_endless(game, size, n) for n in range(GAMES_TRIED)))
        for size in sizes
    ]


def _is_endless(game: Game, players: int, seed: int) -> bool:
    outcome = judge(simulate(game, players, seed=seed, max_events=LONGEST_GAME).record).outcome
    return outcome is None or outcome.reason is Ending.DRAWN
