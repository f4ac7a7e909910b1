"""How far a table has got with putting a foul right, and the events that would finish it."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from ..core.events import Accident, Event, Penalty, Place, Undo, Waive
from ..core.fouls import Foul, Part, Remedy, Transfer
from ..core.position import Position
from ..rules import rewinding
from ..rules.penalties import OneCardEach, spot_of
from ..rules.table import Table
from .steps import challenge, correction, step
from .verdict import Verdict, judge


class Remedies(NamedTuple):
    steps: tuple[Remedy, ...]
    """As they were before the table began on them, so they keep their places in a list."""
    done: tuple[bool, ...]
    is_due: bool
    """There is more to do, and play has not left the foul behind."""


def remedies(verdict: Verdict, foul: Foul, *, penalty: bool = True) -> Remedies:
    """`foul` is one of the verdict's. Without `penalty`, the wrong play is only put right."""
    before = _before_remedies(verdict, foul)
    untouched = next((other for other in before.fouls if _is_same(other, foul)), foul)
    steps = _steps(before, untouched, penalty)
    done = tuple(_is_done(each, verdict, foul) for each in steps)
    return Remedies(steps, done, _is_in_time(verdict, foul) and not (foul.waived or all(done)))


def finishing(verdict: Verdict, foul: Foul, *, penalty: bool = True) -> list[Event]:
    """The events that record the steps which are not done yet."""
    position, plan = verdict.position, remedies(verdict, foul, penalty=penalty)
    events = correction(position, foul)
    if not foul.put_right and Undo() not in events and (position.setup.camera or not penalty):
        # This penalty takes moves back by itself only in a typed game, and only when it is paid.
        later = rewinding.frames_since(position.history, foul)
        events = [
            *[Undo()]
            * (sum(bool(frame.move.to) for frame in later) + (not penalty and not foul.is_touch)),
            *events,
        ]
    if not penalty:
        events = [Waive(foul.seat) if isinstance(each, Penalty) else each for each in events]
    for event in events:
        position = step(position, event).position
    left = (each for each, done in zip(plan.steps, plan.done, strict=True) if not done)
    if not position.outcome and any(_is_right_play(each, foul) for each in left):
        events.append(foul.right[0])
    return events


def _before_remedies(verdict: Verdict, foul: Foul) -> Position:
    """The last position in which the foul could be called and nothing had been done about it."""
    events = verdict.record.events
    for index in range(foul.index + 1, len(events)):
        if isinstance(events[index], Undo | Accident) or _settles(events[index], foul):
            return judge(replace(verdict.record, events=events[:index])).position
    return verdict.position


def _settles(event: Event, foul: Foul) -> bool:
    return isinstance(event, Penalty | Waive) and event.seat == foul.seat


def _steps(before: Position, foul: Foul, penalty: bool) -> tuple[Remedy, ...]:
    still_open = challenge(replace(before, fouls=(foul,)))
    if penalty or not before.game.rules.has_penalty:
        return (still_open or foul).steps
    later = rewinding.frames_since(before.history, foul) if still_open else []
    unpaid, moves = replace(foul, givers=()), [frame.move for frame in later]
    return tuple(OneCardEach(Part.DRAW_TOP).remedy(Table(before), unpaid, moves))


def _is_done(remedy: Remedy, verdict: Verdict, foul: Foul) -> bool:
    since = [played for played in verdict.moves if played.at >= foul.index]
    if not isinstance(remedy, Transfer):
        return foul.put_right
    if remedy.target.part is Part.DRAW_BOTTOM:
        return foul.paid or remedy.source.seat not in foul.givers
    if _is_right_play(remedy, foul):
        standing = (played.move for played in since if not played.taken_back)
        if foul.is_touch:
            return any(move.card == foul.card for move in standing)
        return foul.put_right and any(move.seat == foul.seat for move in standing)
    if foul.put_right:
        return True
    return any(played.taken_back and played.move.card == remedy.card for played in since)


def _is_right_play(remedy: Remedy, foul: Foul) -> bool:
    right = foul.right[0] if foul.right else None
    if not (isinstance(remedy, Transfer) and isinstance(right, Place)):
        return False
    is_there = (remedy.card, remedy.target) == (right.card, spot_of(right.to, foul.seat))
    return is_there and remedy.source.part is not Part.STACK


def _is_in_time(verdict: Verdict, foul: Foul) -> bool:
    """A penalty may trail its correction by a turn, as a call may trail its foul."""
    position = verdict.position
    is_recent = any(_is_same(other, foul) for other in position.fouls)
    return (
        is_recent
        and not position.seats[foul.seat].has_left
        and position.turns_ended < foul.turn + foul.turns_to_call
    )


def _is_same(one: Foul, other: Foul) -> bool:
    return (one.index, one.seat) == (other.index, other.seat)
