"""What a change to a game is called, in its review and when it is undone."""

from collections.abc import Sequence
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
    Upheld,
    game_of,
)
from juse.referee.messages.commentary import describe_event

_CLOSED = {Call: "Dismissed the call.", Question: "Answered the question."}


def describe_change(log: GameLog, added: Sequence[Entry]) -> str:
    """`log` has the `added` entries already."""
    setup, first = log.record.setup, added[0]
    own = [entry for entry in added if entry.author is Author.USER]
    closed = log.entry(own[-1].supersedes[0]).body if own[-1].supersedes else None
    if isinstance(closed, Misfit):
        return f"Confirmed: it is {game_of(setup).title}."
    if isinstance(closed, Call | Question):
        return _CLOSED[type(closed)]
    was = log.entry(first.supersedes[-1]).body if first.supersedes else None
    before = describe_event(was, setup) if isinstance(was, Event) else ""
    match first.body:
        case Naming():
            return f"Named the players: {', '.join(setup.players)}"
        case Dealt():
            return f"Corrected the deal: {' '.join(str(card or '?') for card in setup.centre)}"
        case Retraction():
            return f"Deleted: {before}"
        case Upheld():
            return "Upheld the call."
        case event if isinstance(event, Event):
            now = describe_event(event, setup)
            if was is None:
                return now if first.after is None else f"Inserted: {now}"
            return f"Confirmed: {now}" if event == was else f"Corrected: {now} It was: {before}"
    return "Confirmed the foul."


def describe_second_look(before: GameLog, after: GameLog) -> str:
    """`after` continues `before`."""
    old, new = (
        {entry.id: replace(event, time=None) for entry, event in zip(*pair, strict=True)}
        for pair in ((log.event_entries, log.record.events) for log in (before, after))
    )
    changed = sum(
        new.get(entry.id) != (old.get(entry.supersedes[0]) if entry.supersedes else None)
        for entry in after.entries_after(before.last_id)
    )
    moves = {0: "no move", 1: "1 move"}.get(changed, f"{changed} moves")
    return f"A second look changed {moves}."
