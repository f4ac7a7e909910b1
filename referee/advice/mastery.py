"""Which rules a player has been put to the test on, and how they stand with each."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ..core.errors import ImpossibleError
from ..core.events import Capture, Centre, DiscardPile, Draw, NewPile, Place, Source, Target
from ..core.fouls import Foul, FoulKind, Move
from ..core.message import tr
from ..core.position import Position
from ..core.record import Record
from ..engine.dealing import start
from ..engine.steps import Step, step
from ..rules.shedding import Shedding
from .hints import explain
from .rulebook import Rulebook

CALLING = "calling"
"""The one skill that is not a rule: calling another player's foul."""

MASTERED_AFTER = 6
"""Right answers in a row. A guess between two piles gets that far one time in 64."""


class Attempt(NamedTuple):
    skill: str
    """A `FoulKind`, or `CALLING`."""
    right: bool


class Grasp(StrEnum):
    NEW = "new"
    LEARNING = "learning"
    MISSES = "misses"
    MASTERED = "mastered"


@dataclass(frozen=True, slots=True)
class SkillStanding:
    skill: str
    title: str
    results: tuple[bool, ...]
    """Oldest first."""

    @property
    def grasp(self) -> Grasp:
        recent = self.results[-MASTERED_AFTER:]
        if not all(recent):
            return Grasp.MISSES
        if len(recent) == MASTERED_AFTER:
            return Grasp.MASTERED
        return Grasp.LEARNING if recent else Grasp.NEW


def standings(book: Rulebook, attempts: Sequence[Attempt]) -> dict[str, SkillStanding]:
    """How a player stands with each skill of a game, given their attempts from the oldest."""
    titles: dict[str, str] = {rule.kind: rule.title for rule in book.rules}
    titles[CALLING] = tr("Calling “{call}”", call=book.game.call)
    return {
        skill: SkillStanding(
            skill, title, tuple(each.right for each in attempts if each.skill == skill)
        )
        for skill, title in titles.items()
    }


def replayed(record: Record) -> Iterator[tuple[Position, Step]]:
    """Each event's step with the position before it, as far as the record is possible."""
    position = start(record.setup)
    for event in record.events:
        try:
            result = step(position, event)
        except ImpossibleError:
            return
        yield position, result
        position = result.position


def attempts_in(record: Record, seat: int, fouls: Collection[Foul]) -> list[Attempt]:
    """A seat's attempts in a game. Only `fouls` count against it: any other counts for nothing."""
    by_event: dict[int, list[Attempt]] = {}
    missed: dict[int, list[Attempt]] = {}
    for foul in fouls:
        if foul.seat == seat:
            missed.setdefault(foul.index, []).append(Attempt(foul.kind, False))
    for before, result in replayed(record):
        if result.replaces is not None:
            by_event.pop(result.replaces, None)
        by_event[before.index] = [*missed.get(before.index, ()), *rules_kept(before, result, seat)]
    return [attempt for attempts in by_event.values() for attempt in attempts]


def rules_kept(before: Position, result: Step, seat: int) -> list[Attempt]:
    """The rules that one step shows `seat` to have kept, where it could have broken them."""
    move = result.move
    if move is None or result.fouls or before.outcome:
        return []
    return [Attempt(kind, True) for kind in _rules_at_stake(before, move, seat)]


def _rules_at_stake(before: Position, move: Move, seat: int) -> Iterable[FoulKind]:
    rules, piles, turn = before.game.rules, before.seats[seat], before.turns[0]
    one_draw = isinstance(rules, Shedding) and rules.turn_lasts == "one draw"
    if move.seat != seat:
        if one_draw and turn.seat == seat and turn.drew and piles.draw:
            yield FoulKind.EXTRA_DRAW
        return
    if not (piles.held or (turn.seat == seat and turn.played)):
        yield FoulKind.OUT_OF_TURN
    if move.card is None or move.to is None or any(held.called for held in piles.held):
        return
    if move.source is Source.DISCARD and _owed(before, seat):
        yield FoulKind.DREW_TOO_SOON
    elif move.captures:
        yield explain(before, Capture(seat, move.card, move.onto)).rule
    elif move.onto or not isinstance(move.to, DiscardPile) or move.to.seat == seat:
        yield explain(before, Place(seat, move.card, _exact(move))).rule


def _owed(position: Position, seat: int) -> bool:
    try:
        fouls = step(position, Draw(seat)).fouls
    except ImpossibleError:
        return False
    return any(foul.kind is FoulKind.DREW_TOO_SOON for foul in fouls)


def _exact(move: Move) -> Target:
    if isinstance(move.to, DiscardPile):
        return move.to
    return Centre(move.onto) if move.onto else NewPile()
