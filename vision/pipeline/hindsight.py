"""Follows a game's stored looks again, when nothing has to be decided in time for a call."""

from collections.abc import Iterable, Sequence

from juse.referee import Entry, GameLog
from juse.vision.detection.sightings import Look
from juse.vision.geometry import Point
from juse.vision.pipeline.referee import Referee
from juse.vision.scene.observer import Observer
from juse.vision.tracking.patience import THINKING_TIME, Patience
from juse.vision.tracking.tracker import Tracker

BREADTH = 4  # times the stories of live play, so that a doubt lives until the evidence comes


def second_look(
    log: GameLog,
    looks: Iterable[Look],
    thinking_time: float = THINKING_TIME,
    unhurried: Iterable[int] = (),
) -> list[Entry]:
    """Revise the tracker's moves in `log`, and return the entries that this added.

    What users have said, what was called at the time, and who sat where all stay.
    """
    if (setup := log.tracked_setup) is None:
        return []
    patience = Patience(thinking_time, frozenset(unhurried))
    tracker = Tracker(
        log, setup.game, setup.players, patience, setup.options, BREADTH, is_game_known=True
    )
    again = tracker.in_hindsight(map(Observer().observe, looks))
    if again.setup is None or len(again.setup.players) != len(setup.players):
        return []
    known, events = set(log.record.events), again.record.events
    grounds = {
        event: entry.grounds
        for event, entry in zip(events, again.event_entries, strict=True)
        if entry.grounds and event not in known
    }
    now = max(log.entries[-1].time, again.entries[-1].time)
    return log.revise(again.setup, events, now, grounds)


def follow_afresh(
    tracker: Tracker, looks: Iterable[Look], places: Sequence[Point] = (), *, is_whole: bool = True
) -> GameLog:
    """The log that `tracker` would have written at the time, calls and all.

    Unless the game `is_whole`, a call that is waiting for more to be seen is not made.
    """
    return next(Referee(tracker, places).follow(looks, is_whole=is_whole))
