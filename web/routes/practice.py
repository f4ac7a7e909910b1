"""Games against bots. Each request takes a game up from its record, and stores it again."""

import secrets

from flask import Blueprint

from juse.referee import (
    Capture,
    Centre,
    DiscardPile,
    Draw,
    Place,
    Play,
    Record,
    Source,
    UnreadableError,
    deal,
)
from juse.referee.advice.bots import Level
from juse.referee.advice.practice import LEARNER, Practice, PracticeRuling
from juse.referee.core.message import tr
from juse.web import Json
from juse.web.access.roles import Role, needs
from juse.web.routes.asker import asked_book, asked_layout, asked_learner
from juse.web.routes.bodies import Whole, sent
from juse.web.services import Services
from juse.web.teaching.practice_view import PracticeView


def routes(services: Services) -> Blueprint:
    learner_store, progress = services.learners, services.progress
    blueprint = Blueprint("practice", __name__, url_prefix="/page/practice")

    def taken_up(who: str, practice_id: int) -> PracticeView:
        if (row := learner_store.practice(who, practice_id)) is None:
            raise UnreadableError(tr("that practice game is no longer kept: start a new one"))
        return PracticeView(who, row)

    def describe(view: PracticeView, ruling: PracticeRuling | None = None) -> Json:
        rows = learner_store.attempts(view.who, view.book.game.name)
        own = [row.attempt for row in rows if row.occasion == view.occasion]
        return {**view.describe(progress, own, ruling), "layout": asked_layout(view.book)}

    @blueprint.post("")
    @needs(Role.PLAYER)
    def begin() -> Json:
        book, seed = asked_book(services), secrets.randbits(48)
        dealt = deal(book.game, sent().get("players", Whole), seed=seed, options=book.options)
        terms = seed, sent().get("bots", Level), sent().get("penalty", bool)
        return {
            "id": learner_store.add_practice(asked_learner(services), Record(dealt.setup), *terms)
        }

    @blueprint.get("/<int:practice_id>")
    @needs(Role.PLAYER)
    def show(practice_id: int) -> Json:
        return describe(taken_up(asked_learner(services), practice_id))

    @blueprint.post("/<int:practice_id>")
    @needs(Role.PLAYER)
    def act(practice_id: int) -> Json:
        who, action, number = (
            asked_learner(services),
            sent().get("act", str),
            sent().get("number", Whole),
        )
        with services.store.transaction():
            view = taken_up(who, practice_id)
            practice, kind = view.practice, view.book.game.name
            before = len(practice.events)
            ruling = _act(practice, action, number)
            if len(practice.events) > before:
                learner_store.save_practice(practice_id, practice.record)
                learner_store.add_attempts(who, kind, view.occasion, practice.attempts)
        return describe(view, ruling)

    return blueprint


def _act(practice: Practice, action: str, number: int) -> PracticeRuling | None:
    """`number` is how many events the page had seen. A move from one that is behind is dropped."""
    if action not in ("draw", "play", "next", "call"):
        raise UnreadableError(tr("the act must be draw, play, next or call"))
    if action == "call" and number in range(len(practice.events) + 1):
        return practice.call(number)
    if number != len(practice.events):
        return None
    if action == "next":
        return practice.let_bot_move()
    return practice.play(Draw(LEARNER) if action == "draw" else _asked_play(practice))


def _asked_play(practice: Practice) -> Play:
    card, pile, piles = sent().card("card"), sent().pile("to"), practice.seen.seats[LEARNER]
    if practice.seen.game.rules.has_captures:
        takes = pile.top if pile.role == "centre" else None
        return Capture(LEARNER, card, takes) if takes else Place(LEARNER, card, Centre())
    to = pile.target
    if any(held.card == card for held in piles.held):
        return Place(LEARNER, card, to)
    if card != piles.discard_top or to == DiscardPile(LEARNER):
        raise UnreadableError(tr("move the card that you drew, or your top discard"))
    return Place(LEARNER, card, to, Source.DISCARD)
