"""Whether a player may move now, in the shedding games."""

from __future__ import annotations

from typing import Literal, NamedTuple

from ..core.fouls import FoulKind
from ..core.position import Turn
from .table import Table

TurnLasts = Literal["until a discard", "one draw", "one card"]
"""A turn of one draw may also have plays from the discard pile, and may end with no sign."""


class Entrance(NamedTuple):
    """One account of how the turn came to a player."""

    turn: Turn
    passed: tuple[int, ...] = ()
    """Who is known to have ended or passed a turn on the way, with cards left."""
    fault: FoulKind | None = None


def entrance(table: Table, lasts: TurnLasts, turn: Turn, seat: int, *, draws: bool) -> Entrance:
    """Get from `turn` to a move by `seat`, through players who could have let it by."""
    if turn.seat != seat:
        in_order = [turn.seat, *table.others(turn.seat)]
        passing, fault = in_order[: in_order.index(seat)], FoulKind.OUT_OF_TURN
    elif draws and turn.drew and lasts == "one draw":
        passing, fault = [seat, *table.others(seat)], FoulKind.EXTRA_DRAW
    else:
        return Entrance(turn)

    certain = lasts == "one draw"
    for passer in passing:
        piles = table.seats[passer]
        if lasts == "one draw":
            drew = passer == turn.seat and turn.drew
            could = not piles.held and (drew is not False or table.may_pass_for_drawn_out(piles))
            certain = certain and (drew is True or piles.drawn_out)
        else:
            could = table.may_be_out(piles) and table.may_pass_for_drawn_out(piles)
        if not could:
            return Entrance(turn if turn.seat == seat else Turn(seat), fault=fault)
    passed = (passer for passer in passing if certain and not table.seats[passer].out)
    return Entrance(Turn(seat), tuple(passed))
