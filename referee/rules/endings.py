"""When a shedding game is over, and who has won or lost it."""

from typing import Literal

from ..core.position import Ending, Outcome
from .table import Table

GameEnd = Literal["first-out-wins", "play-on", "last-loses"]


def outcome_of(table: Table, ending: GameEnd, is_blocked: bool) -> Outcome | None:
    return None
