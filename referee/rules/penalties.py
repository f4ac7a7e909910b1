"""Putting a foul right in a shedding game, and the two kinds of penalty."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from ..core.cards import Card
from ..core.errors import ImpossibleError
from ..core.events import DiscardPile, Event, Penalty, Place, Source, Target, Undo
from ..core.fouls import Foul, FoulKind, Move, Part, Remedy, Spot, Transfer, TurnBack
from ..core.message import tr
from ..core.piles import Piles, Tally
from .handling import turn_over_if_due
from .rewinding import outlast, take_back_since
from .table import Table

DISCARDS_FORFEITED = 2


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
            cause = tr("{name} has no card to give", name=table.name(giver))
            raise ImpossibleError(tr("{cause}: check the name", cause=cause))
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


def misplayed(foul: Foul | None) -> Move | None:
    """The move whose card goes back. A wrong discard or an early draw costs discards instead."""
    if foul is None or foul.move is None or foul.kind is FoulKind.DREW_TOO_SOON:
        return None
    discarded = foul.move.to == DiscardPile(foul.seat)
    return foul.move if foul.kind is FoulKind.OUT_OF_TURN or not discarded else None


@dataclass(frozen=True)
class BackOnTheDrawPile:
    """Nobody gives a card. The offender's own cards go face down, and the turn is lost."""

    then_turns_over: bool

    def givers(self, table: Table, offender: int) -> tuple[int, ...]:
        return ()

    def remedy(self, table: Table, foul: Foul, later: Sequence[Move]) -> list[Remedy]:
        seat, steps = foul.seat, take_back(table, later)
        turned = turn_back_if_turned(table, foul.move) if foul.move else []
        steps += [step for step in turned if step not in steps]
        draw_top = Spot(Part.DRAW_TOP, seat)
        if move := misplayed(foul):
            return [*steps, Transfer(move.card, spot_of(move.to, seat), draw_top)]
        piles = table.seats[seat]
        steps += [Transfer(held.card, Spot(Part.HAND, seat), draw_top) for held in piles.held]
        discard = piles.draw[::-1] if turned else piles.discard
        forfeited = discard[::-1][:DISCARDS_FORFEITED]
        return steps + [Transfer(c, Spot(Part.DISCARD_TOP, seat), draw_top) for c in forfeited]

    def correction(self, offender: int, moves: int) -> list[Event]:
        return [Penalty(offender)]

    def pay(self, table: Table, event: Penalty, foul: Foul | None) -> None:
        seat = event.seat
        if foul and not foul.put_right and not table.setup.camera:
            take_back_since(table, foul)
        table.turn_back(seat)
        for held in table.seats[seat].held:
            table.put_on_draw(seat, held.card)
        table.seats[seat] = table.seats[seat]._replace(held=())
        if not (move := misplayed(foul)):
            for _ in table.seats[seat].discard[:DISCARDS_FORFEITED]:
                table.put_on_draw(seat, table.lift_discard(seat, None))
        elif foul and not foul.put_right and move.to and table.retrieve(move.card, move.to):
            table.put_on_draw(seat, move.card)
        if self.then_turns_over:
            turn_over_if_due(table, seat)
        self._end_turn(table, seat, foul)
        if foul:
            table.amend(replace(foul, put_right=True, paid=True))
        table.history = None

    def _end_turn(self, table: Table, seat: int, foul: Foul | None) -> None:
        frame = table.history
        if foul and foul.kind is FoulKind.OUT_OF_TURN:
            if frame and frame.before.index <= foul.index <= frame.at:
                table.turns = frame.before.turns
        elif any(turn.seat == seat for turn in table.turns):
            table.turns = (table.turn_after(seat),)
            table.turns_ended += 1
