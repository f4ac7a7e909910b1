"""From one position to the next."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..core.cards import Card
from ..core.errors import ImpossibleError
from ..core.events import (
    Accident,
    AgreeDraw,
    DiscardPile,
    Draw,
    Event,
    Leave,
    NoFoul,
    Penalty,
    Place,
    Play,
    Recount,
    Resync,
    SetAside,
    Shout,
    Shows,
    Skip,
    Source,
    Touch,
    TurnOver,
    Undo,
    Waive,
)
from ..core.fouls import TURNS_TO_CALL, Foul, FoulStatus, Move, Note, NoteKind, RuledChallenge
from ..core.message import tr
from ..core.position import Ending, Outcome, Position
from ..rules import rewinding
from ..rules.kind import rules_of
from ..rules.table import Table, unread
from . import disputes
from .validity import check_event


class Step(NamedTuple):
    """What one event did."""

    position: Position
    fouls: tuple[Foul, ...] = ()
    notes: tuple[Note, ...] = ()
    move: Move | None = None
    """The card that was lifted or placed."""
    amended: tuple[Foul, ...] = ()
    """Earlier fouls that were put right, paid for or waived."""
    taken_back: tuple[int, ...] = ()
    """The indexes of the events that were reversed."""
    replaces: int | None = None
    """Ti Vitti: the index of a discard that was only this move's first half."""
    challenge: RuledChallenge | None = None


def step(position: Position, event: Event) -> Step:
    """Apply one event, legal or not.

    Raises `ImpossibleError` for one that cannot have happened. With a camera's setup it never
    does: an event that can be given no meaning changes nothing, and earns a note.
    """
    try:
        check_event(position, event)
        if isinstance(event, Play):
            return _play(position, event)
        return _attend(position, event)
    except ImpossibleError as error:
        if not position.setup.camera:
            raise
        note = Note(NoteKind.IGNORED, position.index, event.time, cause=str(error))
        return Step(replace(position, index=position.index + 1), notes=(note,))


def legal_plays(position: Position, hand: Sequence[Card] = ()) -> list[Play]:
    """What may be done next without a foul.

    In a shedding game these are plays of a discard top and `Draw`; once a card is drawn and
    named, they are the places for it. Totit needs the mover's `hand`, which no onlooker sees.
    """
    return [] if position.outcome else rules_of(position.game).legal_plays(position, hand)


def challenge(position: Position) -> Foul | None:
    """The earliest foul that can still be called, with the steps that would put it right now."""
    for foul in position.fouls:
        if disputes.is_open(position, foul):
            return as_of_now(position, foul)
    return None


def as_of_now(position: Position, foul: Foul) -> Foul:
    """A foul that stands has the steps that put it right from here, or none if it is too late."""
    if disputes.is_open(position, foul):
        return _with_steps(Table(position), foul)
    return replace(foul, steps=()) if foul.status is FoulStatus.STANDS else foul


def correction(position: Position, foul: Foul) -> list[Event]:
    """The events that record a foul being put right and paid for, from this position."""
    later = rewinding.frames_since(position.history, foul)
    # An undo takes back a card that is merely lifted together with the card placed before it.
    called = {other.index for other in position.fouls}
    moves = sum(bool(frame.move.to) or frame.at in called for frame in later) + bool(foul.move)
    events = rules_of(position.game).correction(foul.seat, 0 if foul.put_right else moves)
    return [event for event in events if not (foul.paid and isinstance(event, Penalty))]


def _with_steps(table: Table, foul: Foul) -> Foul:
    later = [frame.move for frame in rewinding.frames_since(table.history, foul)]
    return replace(foul, steps=tuple(rules_of(table.before.game).remedy(table, foul, later)))


def _play(position: Position, event: Play) -> Step:
    replaces = _first_half(position, event) if position.game.moves_on_from_own_pile else None
    if replaces is not None and position.history:
        fouls = tuple(foul for foul in position.fouls if foul.index != replaces)
        position = _before_placing(position, fouls)

    table, rules = Table(position, event.time), rules_of(position.game)
    piles = position.seats[event.seat]
    move = rules.play(table, event)
    was_in_hand = not position.game.rules.has_draw_piles or len(table.seats[event.seat].held) < len(
        piles.held
    )
    drew = not was_in_hand and move.source is Source.DRAW
    rewinding.remember(table, position, move, drew=drew)
    outcome = _outcome(table)
    result_overruled = position.setup.camera and not outcome
    if position.outcome and not (result_overruled or rules.out(piles)):
        outcome, table.called = position.outcome, []
        table.note(NoteKind.AFTER_THE_END, event.seat, move.card)
    if table.called:
        table.called = [_with_steps(table, foul) for foul in table.called]
    for foul in table.amended:
        table.amend(_with_steps(table, foul))
    return _finish(table, outcome, move, replaces)


def _first_half(position: Position, event: Play) -> int | None:
    """The index of the discard just made, if `event` moves that same card on."""
    last = position.history
    if not (last and last.at == position.index - 1 and isinstance(event, Place) and event.card):
        return None
    own = DiscardPile(event.seat)
    same = (last.move.seat, last.move.card, last.move.to) == (event.seat, event.card, own)
    return last.at if same and event.to != own else None


def _before_placing(position: Position, fouls: tuple[Foul, ...]) -> Position:
    assert position.history
    frame = position.history
    before = frame.before
    if before.index < frame.at:  # It was drawn by an event of its own, which stands.
        before = step(before, Draw(frame.move.seat, frame.move.card)).position
    return replace(before, index=position.index, fouls=fouls)


def _attend(position: Position, event: Event) -> Step:
    """Apply an event that is not a play."""
    table = Table(position, event.time)
    match event:
        case Touch(seat):
            if not position.outcome:
                rules_of(position.game).touch(table, seat)
            table.called = [_with_steps(table, foul) for foul in table.called]
        case Undo():
            disputes.take_back(table)
        case Accident():
            disputes.strike_out(table)
        case Shout():
            ruled = disputes.hear(table, event)
            return _finish(table, position.outcome)._replace(fouls=(), challenge=ruled)
        case Leave(seat):
            disputes.leave(table, seat)
        case Penalty():
            _pay(table, event)
        case Waive(seat):
            if (foul := _last_unsettled(table, seat)) is None:
                cause = tr("{name} has no foul to waive", name=table.name(seat))
                raise ImpossibleError(tr("{cause}: check the name", cause=cause))
            table.amend(replace(foul, waived=True, givers=()))
        case NoFoul(seat):
            table.amend(replace(_foul_of_last_move(table, seat), uncounted=True))
        case TurnOver():
            _turn_over(table, event)
        case Skip(seat):
            _skip(table, seat)
        case Recount():
            rewinding.recount(table, event)
        case SetAside():
            rewinding.set_aside(table, event)
        case Shows(seat, top, empty):
            table.show(seat, top, empty=empty)
        case Resync(snapshot):
            table.resync(snapshot)
            table.turns_ended += max([TURNS_TO_CALL, *(f.turns_to_call for f in table.fouls)])
        case AgreeDraw():
            return _finish(table, position.outcome or Outcome(Ending.DRAWN))
    for seat in position.leavers:  # Neither taking moves back nor a fresh look brings them back.
        table.seats[seat] = disputes.GONE
    outcome = _outcome(table)
    return _finish(table, position.outcome if _result_holds(position, event) else outcome)


def _result_holds(position: Position, event: Event) -> bool:
    """Whether the game is over, and `event` is not one that can reopen it."""
    if position.outcome is None or isinstance(event, Undo | Accident):
        return False
    corrects_the_table = isinstance(event, Penalty | Recount | Shows | Resync)
    return position.outcome.reason is Ending.DRAWN or not corrects_the_table


def _pay(table: Table, event: Penalty) -> None:
    position, foul = table.before, _last_unsettled(table, event.seat)
    rules_of(position.game).pay(table, event, foul)
    if foul is None:
        table.note(NoteKind.PENALTY_WITHOUT_FOUL, event.seat)
    elif disputes.has_expired(position, foul) or (foul.lapsed and not foul.called):
        table.note(NoteKind.LATE_PENALTY, event.seat)


def _last_unsettled(table: Table, seat: int) -> Foul | None:
    theirs = (foul for foul in reversed(table.fouls) if foul.seat == seat)
    return next((foul for foul in theirs if not (foul.paid or foul.waived)), None)


def _foul_of_last_move(table: Table, seat: int) -> Foul:
    for foul in reversed(table.fouls):
        if foul.seat == seat and table.history and foul.index >= table.history.before.index:
            return foul
    cause = tr("the move before shows no foul of {name}'s", name=table.name(seat))
    raise ImpossibleError(tr("{cause}: remove this", cause=cause))


def _turn_over(table: Table, event: TurnOver) -> None:
    seat, piles = event.seat, table.seats[event.seat]
    due = rules_of(table.before.game).turn_over_due(table, seat) and table.may_be_drawn_out(piles)
    if event.shuffled:
        table.note(NoteKind.SHUFFLED, seat)
    if not piles.discard:
        if not piles.just_turned:
            raise ImpossibleError(
                tr("{name} has no discard pile to turn over", name=table.name(seat))
            )
        if event.shuffled:
            table.seats[seat] = piles._replace(draw=unread(len(piles.draw)))
        return  # The rules had turned it over already, and this is that same act.
    if not due:
        table.note(NoteKind.TURNED_EARLY, seat)
    elif not event.shuffled:
        table.turns = tuple(
            turn._replace(buried=piles.discard_top) if turn.seat == seat else turn
            for turn in table.turns
        )
    table.turn_over(seat, shuffled=event.shuffled)


def _skip(table: Table, seat: int) -> None:
    """Pass over `seat`, and anyone before them who could have let the turn by."""
    if not rules_of(table.before.game).may_move(table, seat):
        raise ImpossibleError(
            tr("it is not {name}'s turn, so there is none to skip", name=table.name(seat))
        )
    table.turns = (table.turn_after(seat),)
    table.turns_ended += 1


def _outcome(table: Table) -> Outcome | None:
    """The result, unless a player got out of cards by a foul that has not been dealt with."""
    rules = rules_of(table.before.game)
    outcome = rules.settle(table)
    left = tuple(seat for seat, piles in enumerate(table.seats) if piles.has_left)
    if len(left) >= len(table.seats) - 1 and not table.places:
        staying = tuple(seat for seat in range(len(table.seats)) if seat not in left)
        return Outcome(Ending.OTHERS_LEFT, winners=staying, left=left)
    if outcome is None:
        return None
    for foul in (*table.fouls, *table.called):
        pending = foul.last_card and not (foul.waived or foul.put_right or foul.seat in left)
        if pending and rules.out(table.seats[foul.seat]):
            return None
    return replace(outcome, left=left)


def _finish(
    table: Table, outcome: Outcome | None, move: Move | None = None, replaces: int | None = None
) -> Step:
    return Step(
        table.freeze(outcome),
        tuple(table.called),
        tuple(table.notes),
        move,
        tuple(table.amended),
        tuple(table.taken_back),
        replaces,
    )
