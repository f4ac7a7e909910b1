"""A stand-in for the vision pipeline, which sees whatever a test tells it to."""

from dataclasses import replace
from queue import Empty, SimpleQueue
from threading import Event

from juse.referee import Author, Call, Card, Centre, DiscardPile, Grounds, Place, Question, Setup
from juse.referee.games.totit import CLUB_COURTS
from juse.vision.detection.sightings import Bounds, Hand, Look, Sighting
from juse.vision.pipeline.from_frames import Evidence, Update
from juse.vision.pipeline.from_looks import PileView
from juse.vision.scene.observer import PlayArea
from support.waiting import TIMEOUT_SECONDS

NAMES = ("Asha", "Bimal", "Chami")
CORNERS = ((70.0, 30.0), (90.0, 30.0), (90.0, 60.0), (70.0, 60.0))
TEN_OF_DIAMONDS = Sighting(CORNERS, face_up=True, odds={Card.parse("10D"): 1.0})
HAND = Hand(box=(0, 0, 20, 20), fingertip=(20, 20), elbow=(0, 0))


def setup_for(names=NAMES):
    return Setup("juse", tuple(names), centre=(Card.parse("10D"),), camera=True)


def totit_for(names=NAMES, centre=CLUB_COURTS[:18]):
    return Setup("totit", tuple(names), centre=centre, camera=True)


def discards(seat, card, time=None):
    return Place(seat, Card.parse(card), DiscardPile(seat), time=time)


def builds(seat, card, time=None):
    return Place(seat, Card.parse(card), Centre(), time=time)


class Script:
    """A pipeline, and its own factory.

    Each act happens on the next frame, and returns once the service has dealt with it.
    """

    def __init__(self):
        self.games = 0
        self.frame_times = []
        self.finishes = 0
        self.resumed = None
        self.sightings = (TEN_OF_DIAMONDS,)
        self.piles = (PileView(corners=CORNERS, role="draw", seat=0),)
        self.lacking = ""
        self.bounds, self._said = Bounds(), None
        self._is_over = False
        self._acts = SimpleQueue()
        self._in_hand = Event()

    def __call__(self, log, lineup, settings):
        self.log, self.game, self.names = log, settings().game, lineup.names
        self.games, self._is_over = self.games + 1, False
        self.bounds, self._said = Bounds(), None
        return self

    def feed(self, frame):
        self._in_hand.set()
        self.frame_times.append(frame.time)
        try:
            act, self._in_hand = self._acts.get_nowait()
        except Empty:
            return Update(time=frame.time, look=None, piles=(), evidence={})
        entry = act(frame.time)
        evidence = Evidence(picture=frame.bgr(), corners=CORNERS)
        said, self._said = self._said and self._said.scaled(*frame.size), None
        self.bounds = said or self.bounds
        return Update(
            time=frame.time,
            look=Look(time=frame.time, sightings=self.sightings, hands=(HAND,), bounds=said),
            piles=self.piles,
            evidence={entry.id: evidence}
            if entry and isinstance(entry.body, Call | Question)
            else {},
            is_over=self._is_over,
            play_area=PlayArea(self.bounds.outline, (), self.bounds),
            lacking=self.lacking,
        )

    def finish(self):
        self.finishes += 1
        return Update(time=self.frame_times[-1], look=None, piles=(), evidence={})

    def resume(self, looks):
        self.resumed = list(looks)
        for look in self.resumed:
            self.bounds = look.bounds or self.bounds

    def set_bounds(self, bounds):
        self._said = bounds

    def look(self):
        self._do(lambda time: None)

    def set_thinking_time(self, seconds, unhurried=frozenset()):
        self.thinking_time, self.unhurried = seconds, unhurried

    def deal(self, names=NAMES):
        self._log(
            lambda time: (totit_for if self.game == "totit" else setup_for)(self.names or names)
        )

    def see(self, *events, wait=True, confidence=None):
        grounds = None if confidence is None else Grounds(confidence)
        for event in events:
            self._log(
                lambda time, event=event: replace(event, time=time), wait=wait, grounds=grounds
            )

    def ask(self, *options):
        """See the first option, unsure of it, and ask. Gives the question's id."""
        self.see(options[0], confidence=0.5)
        when = self.log.record.events[-1].time
        self._log(lambda time: Question(when, tuple(replace(o, time=when) for o in options)))
        return max(self.log.questions)

    def suspect(self):
        """Ask about the last foul. Gives the question's id."""
        foul = self.log.verdict.fouls[-1]
        self._log(lambda time: Question(foul.time, (), Call.of(foul)))
        return max(self.log.questions)

    def note(self, body):
        self._log(lambda time: body)

    def gather(self):
        def act(time):
            self._is_over = True

        self._do(act)

    def call(self, wait=True):
        self._log(lambda time: Call.of(self.log.verdict.fouls[-1]), wait=wait)

    def miss_the_centre(self):
        """Deal, and have the second player called for discarding a card that fits the centre."""
        self.deal()
        self.see(discards(0, "7H"), discards(1, "JD"))
        self.call()

    def fail(self, error):
        def act(time):
            raise error

        self._acts.put((act, Event()))

    def _log(self, body_at, wait=True, **details):
        self._do(lambda time: self.log.append(body_at(time), time, Author.TRACKER, **details), wait)

    def _do(self, act, wait=True):
        dealt_with = Event()
        self._acts.put((act, dealt_with))
        if wait:
            assert dealt_with.wait(TIMEOUT_SECONDS)
