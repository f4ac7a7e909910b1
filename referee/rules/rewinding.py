"""Taking moves back. Penalties, recounts and the list of fouls are left as they are."""

from __future__ import annotations

from ..core.errors import ImpossibleError
from ..core.events import Penalty, Recount, SetAside
from ..core.fouls import Foul, Move
from ..core.message import tr
from ..core.piles import Pile, Tally
from ..core.position import Lasting, PastMove, Position, frames
from .kind import rules_of
from .table import Table

LASTING_LIMIT = 100
"""Penalties and recounts that a take-back can reach past. It keeps judging linear in time."""


def remember(table: Table, before: Position, move: Move, *, drew: bool) -> None:
    """Add a move to the history. A draw and the placing straight after it are one move."""
    last = table.history
    if last and not drew and _completes(move, last):
        move = move._replace(turned_over=last.move.turned_over)
        table.history = last._replace(move=move, at=table.index)
    else:
        table.history = PastMove(before, move, table.index, drew)


def _completes(move: Move, last: PastMove) -> bool:
    lifted = last.move
    return lifted.to is None and (lifted.seat, lifted.source) == (move.seat, move.source)


def outlast(table: Table, *events: Lasting) -> None:
    """Keep `events` in force if the last move is taken back."""
    if table.history:
        since = table.history.since + events
        too_far = len(since) > LASTING_LIMIT
        table.history = None if too_far else table.history._replace(since=since)


def undo(table: Table) -> None:
    """Take back the last card placed, or a card whose mere lifting was a foul."""
    for depth, frame in enumerate(frames(table.history), start=1):
        if frame.move.to or any(foul.index == frame.at for foul in table.fouls):
            for _ in range(depth):
                rewind(table)
            return
    if table.history is None:
        cause = tr("there is no card to take back")
        raise ImpossibleError(tr("{cause}: remove this 'undo'", cause=cause))
    rewind(table)


def is_open(foul: Foul, turns_ended: int) -> bool:
    """Whether a foul can still be called."""
    settled = foul.put_right or foul.paid or foul.waived
    return not settled and turns_ended < foul.turn + foul.turns_to_call


def frames_since(history: PastMove | None, foul: Foul) -> list[PastMove]:
    """The moves to take back before a foul is put right, newest first."""
    later = []
    for frame in frames(history):
        if frame.before.index <= foul.index:
            # A pass is put right by taking back the move that showed it.
            if foul.move is None and frame.at >= foul.index:
                later.append(frame)
            break
        later.append(frame)
    return later


def take_back_since(table: Table, foul: Foul) -> None:
    """Take back the moves made since a foul, if it was called in time."""
    if is_open(foul, table.turns_ended):
        for _ in frames_since(table.history, foul):
            rewind(table)


def rewind(table: Table) -> None:
    """Go back to before the newest frame, and do again what has outlasted it."""
    frame, now, notes = table.history, table.seats, table.notes[:]
    if frame is None:
        return
    seat, card = frame.move.seat, frame.move.card
    table.restore(frame.before)
    table.mark_taken_back(frame.before.index, frame.at)
    # The drawn card was not in its pile when the later events happened, so it waits outside.
    lifted = frame.drew and not frame.move.turned_over
    if lifted:
        table.draw(seat, card)
    for event in frame.since:
        _redo(table, event)
    for owner, piles in enumerate(table.seats):
        if _agree(piles.draw, now[owner].draw):
            table.seats[owner] = piles._replace(draw=now[owner].draw)
    if lifted:
        table.put_on_draw(seat, card)
        if not frame.since and table.seats[seat].tally is not Tally.UNKNOWN:
            was = frame.before.seats[seat]
            table.seats[seat] = table.seats[seat]._replace(
                tally=was.tally, just_turned=was.just_turned
            )
    table.notes = notes


def _redo(table: Table, event: Lasting) -> None:
    match event:
        case Penalty(seat, givers):
            able = tuple(giver for giver in givers or () if not table.seats[giver].out)
            rules_of(table.before.game).pay(table, Penalty(seat, able), None)
        case Recount():
            recount(table, event)
        case SetAside():
            set_aside(table, event)


def _agree(earlier: Pile, later: Pile) -> bool:
    """Whether `later` is the same pile, with perhaps more of its cards known."""
    return len(earlier) == len(later) and all(
        old is None or old == new for old, new in zip(earlier, later, strict=True)
    )


def recount(table: Table, event: Recount) -> None:
    table.recount(event.seat, event.draw)
    if not table.seats[event.seat].just_turned:
        outlast(table, event)


def set_aside(table: Table, event: SetAside) -> None:
    """Take a joker out of play. One that the setup did not mention puts the deal in doubt."""
    if not table.setup.jokers:
        for seat, piles in enumerate(table.seats):
            if None in piles.draw or seat == event.seat:
                table.seats[seat] = piles._replace(tally=min(piles.tally, Tally.ASSUMED))
    piles = table.seats[event.seat]
    if piles.held:
        table.seats[event.seat] = piles._replace(held=piles.held[:-1])
        table.turns = tuple(turn._replace(drew=False) for turn in table.turns)
    else:
        if table.trusts(piles) and piles.draw and (known := piles.draw[-1]):
            name = table.name(event.seat)
            raise ImpossibleError(
                tr("{name}'s next card is known to be {known}, not a joker", name=name, known=known)
            )
        table.draw(event.seat, None)
    outlast(table, event)
