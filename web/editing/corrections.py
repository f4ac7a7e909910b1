"""Changes to any event of a game, which the review names by its entry."""

from collections.abc import Sequence
from dataclasses import replace

from juse.referee import (
    Capture,
    Card,
    Centre,
    Dealt,
    Event,
    NoteKind,
    Place,
    Retraction,
    Withdrawal,
    judge,
    start,
    step,
)
from juse.referee.core.message import tr
from juse.web.editing.draft import ActError, Draft
from juse.web.library.games import ChangedError


def correct(draft: Draft, entry: int, event: Event) -> None:
    """The same event as before confirms what the camera was unsure of."""
    index, log = _index_of(draft, entry), draft.log
    event = _possible(draft, index, replace(event, time=log.record.events[index].time))
    draft.note(event, [log.event_entries[index].id])


def insert(draft: Draft, after: int, event: Event) -> None:
    """After that entry, or at the start for 0. Its time is kept between its neighbours'."""
    index = _index_of(draft, after) + 1 if after else 0
    event = _possible(draft, index, replace(event, time=_time_for(draft, index, event.time)))
    draft.log.append(event, draft.time, after=after)


def delete(draft: Draft, entry: int) -> None:
    draft.note(Retraction(), [draft.log.event_entries[_index_of(draft, entry)].id])


def correct_deal(draft: Draft, centre: Sequence[Card | None]) -> None:
    setup = draft.log.record.setup
    if len(centre) != len(setup.centre):
        raise ActError(
            tr("The cards dealt to the centre number {number}.", number=len(setup.centre))
        )
    start(replace(setup, centre=tuple(centre)))
    events = list(zip(draft.log.event_entries, draft.log.record.events, strict=True))
    for old, new in zip(setup.centre, centre, strict=True):
        if old != new:
            draft.note(Dealt(old, new))
        for entry, event in events if old and old != new else ():
            if (mended := _played_onto(event, old, new)) != event:
                draft.note(mended, [entry.id])
                events.remove((entry, event))
                break


def keep_game(draft: Draft) -> None:
    """The game that was named is right, whatever the table looks like."""
    if not draft.log.misfits:
        raise ChangedError
    draft.note(Withdrawal(), draft.log.misfits)


def _index_of(draft: Draft, entry: int) -> int:
    if (index := draft.log.index_of(entry)) is None:
        raise ChangedError
    return index


def _time_for(draft: Draft, index: int, wish: float | None) -> float | None:
    times = [event.time for event in draft.log.record.events]
    before = next((time for time in reversed(times[:index]) if time is not None), None)
    after = next((time for time in times[index:] if time is not None), None)
    if before is None and after is None:
        return None
    if wish is not None and (before or 0) < wish and (after is None or wish < after):
        return round(wish, 2)
    return before if after is None else round(((before or 0) + after) / 2, 2)


def _possible(draft: Draft, index: int, event: Event) -> Event:
    """A foul is welcome here, and what cannot have happened is refused with the reason."""
    record = draft.log.record
    before = judge(replace(record, events=record.events[:index]))
    for note in () if before.failure else step(before.position, event).notes:
        if note.kind is NoteKind.IGNORED:
            raise ActError(note.cause)
    return event


def _played_onto(event: Event, old: Card | None, new: Card | None) -> Event:
    """The same event, if the centre card that it took for `old` was `new`."""
    if isinstance(event, Place) and event.to == Centre(old):
        return replace(event, to=Centre(new))
    return replace(event, takes=new) if isinstance(event, Capture) and event.takes == old else event
