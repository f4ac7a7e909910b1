"""Judging a whole record."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..core.errors import ImpossibleError
from ..core.events import Accident, DiscardPile
from ..core.fouls import Foul, Move, Note, NoteKind, RuledChallenge
from ..core.position import Outcome, Position
from ..core.record import Record
from .playthrough import Playthrough, play_through
from .steps import Step


class Played(NamedTuple):
    """A card that was placed, and when."""

    at: int
    """The index of its event."""
    time: float | None
    move: Move
    taken_back: bool = False


class Failure(NamedTuple):
    """The event at which judging had to stop."""

    at: int
    error: ImpossibleError


@dataclass(frozen=True, slots=True)
class Verdict:
    """What the referee makes of a record, up to its `failure` if it has one."""

    record: Record
    position: Position
    moves: tuple[Played, ...]
    fouls: tuple[Foul, ...]
    notes: tuple[Note, ...]
    locked: bool = False
    """The cards are going round in a cycle, so a drawn game is on offer."""
    failure: Failure | None = None
    challenges: tuple[RuledChallenge, ...] = ()
    accidents: tuple[Foul, ...] = ()
    """The fouls that were struck out, as their cards had only fallen."""

    @property
    def outcome(self) -> Outcome | None:
        return self.position.outcome


def judge(record: Record) -> Verdict:
    """Play a record through from its setup. Raises only `SetupError`."""
    return verdict_of(play_through(record))


def verdict_of(playthrough: Playthrough) -> Verdict:
    record, position, steps, error = playthrough
    moves: dict[int, Played] = {}
    fouls: dict[int, dict[int, Foul]] = {}  # By event, then by seat.
    notes: list[Note] = []
    challenges: list[RuledChallenge] = []
    accidents: list[Foul] = []
    cycle, failure = CycleWatch(), Failure(len(steps), error) if error else None
    for index, (event, result) in enumerate(zip(record.events, steps, strict=False)):
        position = result.position
        if result.replaces is not None:
            moves.pop(result.replaces, None)
            fouls.pop(result.replaces, None)
        if result.move and result.move.to:
            moves[index] = Played(index, event.time, result.move)
        for foul in result.fouls + result.amended:
            fouls.setdefault(foul.index, {})[foul.seat] = foul
        for undone in result.taken_back:
            if undone in moves:
                moves[undone] = moves[undone]._replace(taken_back=True)
            for seat, foul in fouls.get(undone, {}).items():
                fouls[undone][seat] = replace(foul, put_right=True)
        if isinstance(event, Accident):
            accidents += result.amended
            while notes and notes[-1].index in result.taken_back:
                notes.pop()
        notes += result.notes
        if result.challenge:
            challenges.append(result.challenge)
        if position.game.can_lock and cycle.closes(result):
            notes.append(Note(NoteKind.LOCKED, index, event.time))
    if record.events and not failure and not _bears_out(record, position.outcome):
        notes.append(Note(NoteKind.OTHER_RESULT, len(record.events) - 1, record.events[-1].time))
    return Verdict(
        record,
        position,
        tuple(moves.values()),
        tuple(
            foul for by_seat in fouls.values() for foul in by_seat.values() if not foul.uncounted
        ),
        tuple(notes),
        cycle.locked and not position.outcome,
        failure,
        tuple(challenges),
        tuple(accidents),
    )


def _bears_out(record: Record, outcome: Outcome | None) -> bool:
    """Whether the result that a record names, if any, is the one that its moves reach."""
    named = dict.fromkeys(record.winners, True) | dict.fromkeys(record.losers, False)
    return all(outcome and outcome.has_won(seat) is won for seat, won in named.items())


class CycleWatch:
    """Notices a position coming round again through moves in which nobody had a choice."""

    def __init__(self) -> None:
        self.locked = False
        self._seen: set[Hashable] = set()

    def closes(self, result: Step) -> bool:
        """Whether this is the step at which the cycle first shows."""
        position, move = result.position, result.move
        # The only choice is between centre piles, and a card in the centre never comes back.
        forced = move is not None and (move.to is None or isinstance(move.to, DiscardPile))
        if result.fouls or result.taken_back or result.amended or (move and not forced):
            self.locked = False
            self._seen.clear()
        if self.locked or not (move and move.to):
            return False
        if any(None in piles.draw or None in piles.discard for piles in position.seats):
            return False
        cards = tuple((piles.draw, piles.discard) for piles in position.seats), position.turns
        self.locked = cards in self._seen
        self._seen.add(cards)
        return self.locked
