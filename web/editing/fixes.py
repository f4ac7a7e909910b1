"""Moves that are tapped in, and fixes to what the referee has."""

from dataclasses import replace

from juse.referee import (
    Accident,
    Capture,
    Card,
    Centre,
    Dealt,
    DiscardPile,
    Draw,
    Entry,
    Event,
    Place,
    Play,
    Played,
    Retraction,
    Shows,
    Source,
    Undo,
)
from juse.referee.core.message import tr
from juse.referee.engine.replay import replay
from juse.referee.log.entries import SAME_MOMENT
from juse.web.editing.draft import ActError, Draft
from juse.web.editing.piles import PileRef


def move(draft: Draft, origin: PileRef, card: Card | None, to: PileRef) -> None:
    position = draft.log.verdict.position
    if origin.is_shared or to.role in ("draw", "held"):
        raise ActError(tr("a card goes from a player's pile to the centre or a discard pile"))
    if position.game.rules.has_captures:
        if not to.is_shared:
            raise ActError(tr("a card from the hand takes one in the centre, or is laid there"))
        takes = to.role == "centre"
        draft.add(
            Capture(origin.seat, card, to.top) if takes else Place(origin.seat, card, Centre())
        )
        return
    source = Source.DISCARD if origin.role == "discard" else Source.DRAW
    draft.add(Place(origin.seat, card, to.target, source))


def fix_move(
    draft: Draft, time: float, card: Card | None, seat: int | None, takes: Card | None
) -> None:
    """Change whichever of these are given, in the move made at `time`."""
    played = _played_at(draft, time)
    if card:
        fix_card(draft, played.at, card)
    for entry in _entries_of(draft, played.at):
        play = entry.body
        assert isinstance(play, Play)
        if takes and isinstance(play, Capture):
            play = replace(play, takes=takes)
        if seat is not None:
            if isinstance(play, Place) and play.to == DiscardPile(play.seat):
                play = replace(play, to=DiscardPile(seat))
            play = replace(play, seat=seat)
        if play != entry.body:
            draft.note(play, [entry.id])


def strike(draft: Draft, time: float) -> None:
    """The move at `time` did not happen."""
    if (played := _played_at(draft, time)).taken_back:
        raise ActError(tr("that move has been taken back already"))
    draft.note(Retraction(), [entry.id for entry in _entries_of(draft, played.at)])


def accident(draft: Draft, played: Played | None) -> None:
    """That card fell where it was put. The camera may have seen it go back already."""
    if played is None:
        raise ActError(tr("no card has been put down"))
    moments = replay(draft.log.playthrough)
    for entry, (event, after, *_) in [*zip(draft.log.event_entries, moments, strict=False)][
        played.at :
    ]:
        if played.taken_back and (after.history is None or after.history.at < played.at):
            if not isinstance(event, Undo):
                raise ActError(tr("that card has been dealt with already"))
            draft.note(Accident(time=event.time), [entry.id])
            return
    if any(each.at > played.at and not each.taken_back for each in draft.log.verdict.moves):
        raise ActError(tr("play has gone on, and only the last card can be an accident"))
    draft.add(Accident())


def fix_card(draft: Draft, index: int, card: Card) -> None:
    """The play at `index` was made with `card`."""
    entries = _entries_of(draft, index)
    play = entries[-1].body
    assert isinstance(play, Play)
    if play.card and _is_named_once(draft):
        _rename_everywhere(draft, play.card, card)
        return
    for entry in entries:
        assert isinstance(entry.body, Play)
        draft.note(replace(entry.body, card=card), [entry.id])


def fix_pile(draft: Draft, pile: PileRef, card: Card) -> None:
    """A face-up pile's top is `card`."""
    verdict = draft.log.verdict
    has_a_top = pile.top or pile.is_shared or _has_discards(draft, pile.seat)
    for played in reversed(verdict.moves if has_a_top else ()):
        to = played.move.to
        owner = to.seat if isinstance(to, DiscardPile) else None
        is_there = owner == (None if pile.is_shared else pile.seat)
        if is_there and played.move.card == pile.top and not played.taken_back:
            fix_card(draft, played.at, card)
            return
    if not pile.is_shared:
        draft.add(Shows(pile.seat, card))
        return
    setup = verdict.record.setup
    draft.note(Dealt(pile.top, card))
    if draft.log.setup == setup and pile.top != card:
        raise ActError(tr("that card is no longer in the centre"))
    if pile.top and _is_named_once(draft):
        _rename_everywhere(draft, pile.top, card)


def _played_at(draft: Draft, time: float) -> Played:
    def apart(played: Played) -> float:
        return abs((played.time or 0) - time)

    played = min(draft.log.verdict.moves, key=apart, default=None)
    if played is None or apart(played) > SAME_MOMENT:
        raise ActError(tr("that move is no longer in the game"))
    return played


def _entries_of(draft: Draft, index: int) -> list[Entry]:
    """A play's entry, after that of its draw where the draw was logged apart."""
    entries = draft.log.event_entries
    play = entries[index].body
    assert isinstance(play, Play)
    for earlier in reversed(entries[:index] if isinstance(play, Place) else ()):
        body = earlier.body
        if isinstance(body, Play) and (body.seat != play.seat or body.card in (play.card, None)):
            is_its_draw = isinstance(body, Draw) and body.seat == play.seat
            return [earlier, entries[index]] if is_its_draw else [entries[index]]
    return [entries[index]]


def _has_discards(draft: Draft, seat: int) -> bool:
    seats = draft.log.verdict.position.seats
    return seat in range(len(seats)) and bool(seats[seat].discard)


def _is_named_once(draft: Draft) -> bool:
    """Whether every mention of a name is of one card. A camera may give two cards one name."""
    position = draft.log.verdict.position
    deck = position.game.deck(position.setup.options)
    return not position.setup.camera and len(set(deck)) == len(deck)


def _rename_everywhere(draft: Draft, old: Card, new: Card) -> None:
    for entry in draft.log.event_entries:
        event = entry.body
        assert isinstance(event, Event)
        if isinstance(event, Play) and event.card == old:
            event = replace(event, card=new)
        if isinstance(event, Place) and event.to == Centre(old):
            event = replace(event, to=Centre(new))
        if event != entry.body:
            draft.note(event, [entry.id])
