"""Setting a learner's table, and reading what the coach has published."""

from dataclasses import replace

from juse.referee import Call, Card, GameLog, challenge, deal
from juse.referee.advice.coach import advise
from juse.referee.advice.practice import LEARNER, Practice, PracticeTerms
from juse.vision.detection.sightings import Sighting
from juse.vision.pipeline.from_looks import PileView
from juse.web.live.settings import TableSettings
from tests.web.script import CORNERS, NAMES, discards, setup_for

CENTRE = tuple((x - 40, y) for x, y in CORNERS)
PILES = (
    PileView(CORNERS, "draw", seat=0),
    PileView(CENTRE, "centre", top=Card.parse("10D")),
)


def open_lesson(services, camera, script, *learners, **settings):
    """A dealt table on a scripted camera."""
    terms = TableSettings(
        source=camera.url, record=False, names=NAMES, learners=frozenset(learners)
    )
    table = services.tables.open(replace(terms, **settings))
    script.piles = PILES
    script.deal()
    return table


def hold_up(script, *codes):
    script.sightings = tuple(
        Sighting(CORNERS, True, {Card.parse(c): 1.0}, held=True) for c in codes
    )
    script._do(lambda time: None)


def published(table):
    states = []
    table.broadcast.send_snapshot(states.append)
    return states[0]["coach"]


def advice_for(table, name):
    return next(seat["advice"] for seat in published(table)["seats"] if seat["name"] == name)


def words(phrase):
    return "".join(part if isinstance(part, str) else part["card"] for part in phrase)


def told(table, name):
    advice = advice_for(table, name)
    return advice and words(advice["says"])


def store_a_missed_centre(services, *, called=True):
    """A past game in which Bimal discarded JD, which fitted the centre."""
    log = GameLog()
    log.revise(setup_for(), [discards(0, "7H", 1.0), discards(1, "JD", 5.0)], time=6.0)
    if called:
        log.append(Call.of(log.verdict.fouls[0]), 9.0)
    game = services.store.add_game("juse", "A camera", NAMES)
    services.store.append(game, log.entries, None, {})
    return game


def play_ahead(services, until, *, calls=True):
    """Play the stored practice game on as the coach advises, until something holds.

    Gives the game, and its record as it was one act earlier.
    """
    row = services.learners.practice("", 1)
    setup, before = row.record.setup, row.record
    dealt = deal(setup.game, len(setup.players), seed=row.seed, options=setup.options)
    practice = Practice(PracticeTerms(dealt, row.seed), row.record.events)
    while not until(practice):
        before = practice.record
        if calls and challenge(practice.seen):
            practice.call()
        elif practice.mover == LEARNER:
            practice.play(advise(practice.seen, LEARNER, practice.dealt.hand(LEARNER)).plays[0])
        else:
            practice.let_bot_move()
    services.learners.save_practice(1, practice.record)
    return practice, before
