"""Follows a game's stored looks again, when nothing has to be decided in time for a call."""

from collections.abc import Iterable

from juse.referee import Entry, GameLog, game_of
from juse.vision.detection.sightings import Look
from juse.vision.scene.observer import Observer
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.vision.tracking.hypotheses.thinking_time import ThinkingTime
from juse.vision.tracking.tracker import Tracker

BREADTH = 4  # times the hypotheses of live play, so that a doubt lives until the evidence comes


def second_look(log: GameLog, looks: Iterable[Look], thinking_time: ThinkingTime) -> list[Entry]:
    """Revise the tracker's moves in `log`, and return the entries that this added.

    What users have said, what was called at the time, and who sat where all stay.
    """
    if (setup := log.tracked_setup) is None:
        return []
    terms = GameTerms(game_of(setup), setup.players, setup.options, thinking_time)
    tracker = Tracker(log, terms, BREADTH, is_game_known=True)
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
