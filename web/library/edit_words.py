"""What a change to a game is called. It is worked out from the entries that the change added."""

from dataclasses import replace

from juse.referee import (
    Author,
    Call,
    Dealt,
    Entry,
    Event,
    GameLog,
    Misfit,
    Naming,
    Question,
    Retraction,
    Setup,
    Upheld,
    game_of,
)
from juse.referee.core.message import Message, joined, tr, trn, with_commas
from juse.referee.messages.commentary import describe_event
from juse.web.library.games import Edit, EditKind

_CLOSED = {Call: tr("Dismissed the call."), Question: tr("Answered the question.")}


def describe_edit(log: GameLog, edit: Edit) -> Message:
    """`log` has its entries, and maybe later ones."""
    ids = range(edit.first_entry, edit.first_entry + edit.entries)
    if edit.kind is EditKind.END_OF_MATCH:
        return tr("Ended the match.")
    if edit.kind is EditKind.SECOND_LOOK:
        return _second_look(_before(log, ids.start), _before(log, ids.stop))
    if not ids:
        return tr("Nothing was changed.")
    added = [*map(log.entry, ids)]
    own = [entry for entry in added if entry.author is Author.USER]
    closed = log.entry(own[-1].supersedes[0]).body if own and own[-1].supersedes else None
    if isinstance(closed, Misfit):
        return tr("Confirmed: it is {game}.", game=game_of(log.record.setup).title)
    if isinstance(closed, Call | Question):
        return _CLOSED[type(closed)]
    if not isinstance(added[0].body, Naming | Dealt | Setup):
        return _change_of_play(log, added[0])
    old, new = (_before(log, end).record.setup for end in (ids.start, ids.stop))
    if old.players != new.players:
        return tr("Named the players: {players}", players=with_commas(new.players))
    return tr("Corrected the deal: {cards}", cards=joined(card or "?" for card in new.centre))


def _before(log: GameLog, end: int) -> GameLog:
    return GameLog(entry for entry in log.entries if entry.id < end)


def _change_of_play(log: GameLog, entry: Entry) -> Message:
    setup, event = log.record.setup, entry.body
    was = log.entry(entry.supersedes[-1]).body if entry.supersedes else None
    before = describe_event(was, setup) if isinstance(was, Event) else ""
    if isinstance(event, Retraction):
        return tr("Deleted: {event}", event=before)
    if not isinstance(event, Event):
        return tr("Upheld the call.") if isinstance(event, Upheld) else tr("Confirmed the foul.")
    now = describe_event(event, setup)
    if was is None:
        return now if entry.after is None else tr("Inserted: {event}", event=now)
    if event == was:
        return tr("Confirmed: {event}", event=now)
    # Translators: each part is a whole sentence.
    return tr("Corrected: {event} It was: {before}", event=now, before=before)


def _second_look(before: GameLog, after: GameLog) -> Message:
    old, new = (
        {entry.id: replace(event, time=None) for entry, event in zip(*pair, strict=True)}
        for pair in ((log.event_entries, log.record.events) for log in (before, after))
    )
    changed = sum(
        new.get(entry.id) != (old.get(entry.supersedes[0]) if entry.supersedes else None)
        for entry in after.entries_after(before.last_id)
    )
    if not changed:
        return tr("A second look changed no move.")
    return trn(
        "A second look changed {count} move.", "A second look changed {count} moves.", changed
    )
