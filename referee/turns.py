"""Whether a player may move now, in the shedding games."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from .fouls import FoulKind
from .position import Turn
from .table import Table


class TurnLasts(Enum):
    UNTIL_A_DISCARD = auto()
    """The player goes on until a drawn card lands on their own pile."""
    ONE_DRAW = auto()
    """One draw and any plays from the discard pile. Without a discard it ends with no sign."""
    ONE_CARD = auto()


class Entrance(NamedTuple):
    """One account of how the turn came to a player."""

    turn: Turn
    passed: tuple[int, ...] = ()
    """Who is known to have ended or passed a turn on the way, with cards left."""
    fault: FoulKind | None = None


def entrance(table: Table, lasts: TurnLasts, turn: Turn, seat: int, *, draws: bool) -> Entrance:
    """Get from `turn` to a move by `seat`, through players who could have let it by."""
    passing = [turn.seat, *table.others(turn.seat)] if turn.seat != seat else []
    fault = FoulKind.OUT_OF_TURN
    if passing:
        del passing[passing.index(seat) :]
    elif lasts is TurnLasts.ONE_DRAW and draws and turn.drew:
        passing, fault = [seat, *table.others(seat)], FoulKind.EXTRA_DRAW
    else:
        return Entrance(turn)

    certain = lasts is TurnLasts.ONE_DRAW
    for passer in passing:
        piles = table.seats[passer]
        if lasts is TurnLasts.ONE_DRAW:
            drew = passer == turn.seat and turn.drew
            could = not piles.held and (drew is not False or table.may_be_drawn_out(piles))
            certain = certain and (drew is True or piles.drawn_out)
        else:
            could = table.may_be_out(piles)
        if not could:
            return Entrance(turn if turn.seat == seat else Turn(seat), fault=fault)
    passed = (passer for passer in passing if certain and not table.seats[passer].out)
    return Entrance(Turn(seat), tuple(passed))
