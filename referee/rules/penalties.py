"""Putting a foul right in a shedding game, and the penalty of one card from each player."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from ..core.cards import Card
from ..core.errors import ImpossibleError
from ..core.events import DiscardPile, Event, Penalty, Place, Source, Target, Undo
from ..core.fouls import Foul, Move, Part, Remedy, Spot, Transfer, TurnBack
from ..core.piles import Piles, Tally
from .rewinding import outlast
from .table import Table


class PenaltyRule(Protocol):
    def givers(self, table: Table, offender: int) -> tuple[int, ...]:
        """Who owes the offender a card."""

    def remedy(self, table: Table, foul: Foul, later: Sequence[Move]) -> list[Remedy]:
        """The steps that put a foul right and pay for it, given the `later` moves, newest first."""

    def correction(self, offender: int, moves: int) -> list[Event]:
        """The events that put a foul right and pay for it, when `moves` cards must go back."""

    def pay(self, table: Table, event: Penalty, foul: Foul | None) -> None:
        """Move the cards."""


def spot_of(target: Target | None, mover: int) -> Spot:
    """Where a card lies that went to `target`."""
    if target is None:
        return Spot(Part.HAND, mover)
    if isinstance(target, DiscardPile):
        return Spot(Part.DISCARD_TOP, target.seat)
    return Spot(Part.CENTRE)


def turn_back_if_turned(table: Table, move: Move) -> list[Remedy]:
    """The step that uncovers a move whose pile has been turned over since."""
    seat = move.seat
    was_turned = table.seats[seat].just_turned and not table.seats[seat].discard
    return [TurnBack(seat)] if was_turned and move.to is not None else []


def take_back(table: Table, moves: Sequence[Move]) -> list[Remedy]:
    """The steps that reverse `moves`, which are given newest first."""
    steps: list[Remedy] = []
    for move in moves:
        steps += [step for step in turn_back_if_turned(table, move) if step not in steps]
        origin = Part.DRAW_TOP if move.source is Source.DRAW else Part.DISCARD_TOP
        steps.append(Transfer(move.card, spot_of(move.to, move.seat), Spot(origin, move.seat)))
        if move.turned_over:
            steps.append(TurnBack(move.seat))
    return steps


@dataclass(frozen=True)
class OneCardEach:
    """The wrong play is put right, and every other player gives the offender a card."""

    gives: Literal[Part.DRAW_TOP, Part.DRAW_BOTTOM]

    def givers(self, table: Table, offender: int) -> tuple[int, ...]:
        return tuple(seat for seat in table.others(offender) if not table.seats[seat].out)

    def remedy(self, table: Table, foul: Foul, later: Sequence[Move]) -> list[Remedy]:
        steps = take_back(table, later)
        move, right = foul.move, foul.right[0] if foul.right else None
        if move and not (right and right.card == move.card and move.to):
            steps += take_back(table, [move])
        if isinstance(right, Place):
            lies = Spot(Part.DISCARD_TOP, foul.seat)
            if move and right.card == move.card:
                steps += turn_back_if_turned(table, move)
                lies = spot_of(move.to, move.seat)
            steps.append(Transfer(right.card, lies, spot_of(right.to, foul.seat)))
        under = Spot(Part.DRAW_BOTTOM, foul.seat)
        for giver in foul.givers:
            part = Part.DISCARD_BOTTOM if table.seats[giver].drawn_out else self.gives
            steps.append(Transfer(None, Spot(part, giver), under))
        return steps

    def correction(self, offender: int, moves: int) -> list[Event]:
        return [*[Undo()] * moves, Penalty(offender)]

    def pay(self, table: Table, event: Penalty, foul: Foul | None) -> None:
        owing = foul.givers if foul else self.givers(table, event.seat)
        givers = event.givers
        if givers is None:
            givers = tuple(seat for seat in owing if not table.seats[seat].out)
        for giver in givers:
            table.put_under_draw(event.seat, self._take_from(table, giver))
        if foul:
            left = tuple(s for s in owing if s not in givers and not table.seats[s].out)
            table.amend(replace(foul, givers=left, paid=not left))
        outlast(table, Penalty(event.seat, givers))

    def _take_from(self, table: Table, giver: int) -> Card | None:
        piles = table.seats[giver]
        if piles.out:
            raise ImpossibleError(f"{table.name(giver)} has no card to give: check the name")
        if piles.draw and self.gives is Part.DRAW_TOP:
            table.leave_in_draw(giver, piles, piles.draw[:-1])
            return piles.draw[-1]
        if piles.draw and piles.tally is not Tally.UNKNOWN:
            table.leave_in_draw(giver, piles, piles.draw[1:])
            return piles.draw[0]
        if piles.tally >= Tally.TOTAL and piles.discard and not piles.deep:
            table.set_discard(giver, piles.discard[1:])
            return piles.discard[0]
        if piles.tally >= Tally.TOTAL and not piles.discard:
            table.seats[giver] = piles._replace(held=piles.held[1:])
            return piles.held[0].card
        # Either pile may have given it, so the bottom of the discard pile is no longer known.
        unsure = (None, *piles.discard[1:]) if piles.discard else ()
        tally = Tally.EXACT if piles.drawn_out else Tally.UNKNOWN
        table.seats[giver] = Piles((), unsure, piles.held, tally, deep=bool(unsure))
        return None
