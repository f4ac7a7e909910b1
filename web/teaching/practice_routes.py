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
from juse.referee.advice.practice import LEARNER, Practice, Ruling
from juse.web import Json
from juse.web.access import Role, needs
from juse.web.fields import sent
from juse.web.house import House
from juse.web.teaching.asked import asked_book, asked_learner
from juse.web.teaching.notebook import Notebook
from juse.web.teaching.progress import Progress
from juse.web.teaching.sitting import Sitting


def practice_routes(house: House, notebook: Notebook, progress: Progress) -> Blueprint:
    routes = Blueprint("practice", __name__, url_prefix="/page/practice")

    def taken_up(who: str, practice_id: int) -> Sitting:
        if (row := notebook.practice(who, practice_id)) is None:
            raise UnreadableError("that practice game is no longer kept: start a new one")
        return Sitting(who, row)

    def describe(sitting: Sitting, ruling: Ruling | None = None) -> Json:
        who, kind = sitting.who, sitting.book.game.name
        rows = notebook.attempts(who, kind)
        own = [row.attempt for row in rows if row.occasion == sitting.occasion]
        return sitting.describe(progress.attempts(who, kind, but=sitting.occasion), own, ruling)

    @routes.post("")
    @needs(Role.PLAYER)
    def begin() -> Json:
        book, seed = asked_book(), secrets.randbits(48)
        dealt = deal(book.game.name, sent().get("players", int), seed=seed, options=book.options)
        terms = seed, sent().choice("bots", Level), sent().get("penalty", bool)
        return {"id": notebook.add_practice(asked_learner(house), Record(dealt.setup), *terms)}

    @routes.get("/<int:practice_id>")
    @needs(Role.PLAYER)
    def show(practice_id: int) -> Json:
        return describe(taken_up(asked_learner(house), practice_id))

    @routes.post("/<int:practice_id>")
    @needs(Role.PLAYER)
    def act(practice_id: int) -> Json:
        who, action, number = (
            asked_learner(house),
            sent().get("act", str),
            sent().get("number", int),
        )
        with house.store.transaction():
            sitting = taken_up(who, practice_id)
            practice, ruling = sitting.practice, None
            # A page that is behind is brought up to date. A call may cross with a bot's move.
            if number == len(practice.events) or action == "call":
                ruling = _act(practice, action)
                notebook.save_practice(practice_id, practice.record)
                kind = sitting.book.game.name
                notebook.add_attempts(who, kind, sitting.occasion, practice.attempts)
        return describe(sitting, ruling)

    return routes


def _act(practice: Practice, action: str) -> Ruling | None:
    match action:
        case "draw":
            return practice.play(Draw(LEARNER))
        case "play":
            return practice.play(_asked_play(practice))
        case "next":
            return practice.let_bot_move()
        case "call":
            return practice.call()
    raise UnreadableError("the act must be draw, play, next or call")


def _asked_play(practice: Practice) -> Play:
    card, pile, piles = sent().card("card"), sent().pile("to"), practice.seen.seats[LEARNER]
    if practice.seen.game.hand_size:
        takes = pile.top if pile.role == "centre" else None
        return Capture(LEARNER, card, takes) if takes else Place(LEARNER, card, Centre())
    to = pile.target
    if any(held.card == card for held in piles.held):
        return Place(LEARNER, card, to)
    if card != piles.discard_top or to == DiscardPile(LEARNER):
        raise UnreadableError("move the card that you drew, or your top discard")
    return Place(LEARNER, card, to, Source.DISCARD)
