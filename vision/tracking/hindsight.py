"""Looks at a finished game again, when nothing has to be decided in time for a call."""

from collections.abc import Iterable

from juse.referee import Entry, GameLog
from juse.vision.sightings import Look
from juse.vision.tracking.patience import THINKING_TIME, Patience
from juse.vision.tracking.tracker import Tracker

BREADTH = 4  # times the stories of live play, so that a doubt lives until the evidence comes


def second_look(
    log: GameLog, looks: Iterable[Look], thinking_time: float = THINKING_TIME
) -> list[Entry]:
    """Revise the tracker's moves in `log`, and return the entries that this added.

    What users have said, what was called at the time, and who sat where all stay.
    """
    if (setup := log.setup) is None:
        return []
    patience, last = Patience(thinking_time), log.entries[-1]
    tracker = Tracker(log, setup.game, setup.players, patience, setup.options, breadth=BREADTH)
    again = tracker.in_hindsight(looks)
    if again.setup is None or len(again.setup.players) != len(setup.players):
        return []
    known = set(log.record.events)
    grounds = {
        event: entry.grounds
        for event, entry in zip(again.record.events, again.event_entries, strict=True)
        if entry.grounds and event not in known
    }
    return log.revise(
        again.setup, again.record.events, max(last.time, again.entries[-1].time), grounds
    )
