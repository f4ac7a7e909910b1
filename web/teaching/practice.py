"""Games against bots. Each request takes a game up from its record, and stores it again."""

import secrets
from dataclasses import replace

from flask import Blueprint

from juse.referee import (
    Capture,
    Centre,
    DiscardPile,
    Draw,
    NewPile,
    Place,
    Play,
    Record,
    Source,
    Target,
    UnreadableError,
    challenge,
    deal,
)
from juse.referee.advice.bots import Level
from juse.referee.advice.coach import advise
from juse.referee.advice.mastery import CALLING, Attempt, standings
from juse.referee.advice.practice import LEARNER, Finding, Practice, Ruling, Terms
from juse.referee.advice.rulebook import Rulebook, reminders
from juse.web import Json
from juse.web.access import Role, needs
from juse.web.house import House
from juse.web.teaching.asked import asked_book, asked_learner, card_in, field, one_of
from juse.web.teaching.notebook import Notebook, PracticeRow
from juse.web.teaching.progress import Progress, summary
from juse.web.teaching.telling import Telling, practice_names

MOVES_SHOWN = 6  # Enough to look back over another player's turn.
PROMPTED_CALLS = 3  # Fouls called in a row, after which the coach no longer points them out.

_HEADINGS = {
    Finding.SLIPPED: "Not quite.",
    Finding.CAUGHT: "Well spotted!",
    Finding.MISSED: "You missed a foul.",
    Finding.NOTHING_WRONG: "Nothing is wrong. A mistaken call costs nothing.",
}


def practice_routes(house: House, notebook: Notebook, progress: Progress) -> Blueprint:
    routes = Blueprint("practice", __name__, url_prefix="/page/practice")

    def taken_up(who: str, practice_id: int) -> "_Sitting":
        if (row := notebook.practice(who, practice_id)) is None:
            raise UnreadableError("that practice game is no longer kept: start a new one")
        return _Sitting(who, row)

    def describe(sitting: _Sitting, ruling: Ruling | None = None) -> Json:
        who, kind = sitting.who, sitting.book.game.name
        rows = notebook.attempts(who, kind)
        own = [row.attempt for row in rows if row.occasion == sitting.occasion]
        return sitting.describe(progress.attempts(who, kind, but=sitting.occasion), own, ruling)

    @routes.post("")
    @needs(Role.PLAYER)
    def begin() -> Json:
        book, seed = asked_book(), secrets.randbits(48)
        dealt = deal(book.game.name, field("players", int), seed=seed, options=book.options)
        terms = seed, one_of(Level, field("bots", str)), field("penalty", bool)
        return {"id": notebook.add_practice(asked_learner(house), Record(dealt.setup), *terms)}

    @routes.get("/<int:practice_id>")
    @needs(Role.PLAYER)
    def show(practice_id: int) -> Json:
        return describe(taken_up(asked_learner(house), practice_id))

    @routes.post("/<int:practice_id>")
    @needs(Role.PLAYER)
    def act(practice_id: int) -> Json:
        who, action, number = asked_learner(house), field("act", str), field("number", int)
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
    card, pile = card_in("card"), field("to", dict)
    role, piles = field("role", str, pile), practice.seen.seats[LEARNER]
    if practice.seen.game.hand_size:
        takes = card_in("top", pile) if role == "centre" else None
        return Capture(LEARNER, card, takes) if takes else Place(LEARNER, card, Centre())
    to: Target = NewPile()
    if role != "new":
        is_centre = role == "centre"
        to = Centre(card_in("top", pile)) if is_centre else DiscardPile(field("seat", int, pile))
    if any(held.card == card for held in piles.held):
        return Place(LEARNER, card, to)
    if card != piles.discard_top or to == DiscardPile(LEARNER):
        raise UnreadableError("move the card that you drew, or your top discard")
    return Place(LEARNER, card, to, Source.DISCARD)


class _Sitting:
    """One learner's game, for the length of a request."""

    def __init__(self, who: str, row: PracticeRow) -> None:
        setup = row.record.setup
        self.who, self.occasion = who, f"practice {row.id}"
        self._names = practice_names(who, len(setup.players))
        self._telling = Telling(replace(setup, players=self._names))
        dealt = deal(setup.game, len(setup.players), seed=row.seed, options=setup.options)
        terms = Terms(dealt, row.seed, row.bots, row.penalty)
        self.practice = Practice(terms, row.record.events)
        self.book = Rulebook(self.practice.seen.game, setup.options)

    def describe(self, earlier: list[Attempt], own: list[Attempt], ruling: Ruling | None) -> Json:
        practice, telling, game = self.practice, self._telling, self.book.game
        seen, hand = telling.numbered(practice.seen), practice.dealt.hand(LEARNER)
        known = standings(self.book, earlier)
        moves = [move for move in practice.moves if move.to or move is practice.moves[-1]]
        state = {
            "number": len(practice.events),
            "game": game.name,
            "options": sorted(self.book.options),
            "call": game.call,
            "aim": " ".join([self.book.aim, *reminders(seen)]),
            "table": telling.table(seen) | {"to_move": practice.mover},
            "hand": [*map(str, hand)] if game.hand_size else None,
            "moves": [telling.move(move) for move in moves[-MOVES_SHOWN:]],
            "may_pass": practice.may_pass,
            "advice": telling.advice(seen, advise(seen, LEARNER, hand), known),
            "look_again": self._to_look_at([*earlier, *own]),
            "ruling": ruling and self._describe_ruling(ruling),
            "ending": None,
        }
        if practice.is_over:
            safe = "You have no cards left, so you are safe."
            result = telling.outcome(seen.outcome) if seen.outcome else safe
            terms = practice.terms
            again = {"players": len(self._names), "bots": terms.level, "penalty": terms.penalty}
            state["ending"] = {"result": result, "terms": again, **summary(self.book, earlier, own)}
        return state

    def _to_look_at(self, attempts: list[Attempt]) -> str | None:
        """The bot that has just fouled, until the learner has shown that they can spot one."""
        seen, calls = self.practice.seen, [each.right for each in attempts if each.skill == CALLING]
        foul, is_keen = challenge(seen), sum(calls[-PROMPTED_CALLS:]) == PROMPTED_CALLS
        is_fresh = foul and foul.index == seen.index - 1
        return self._names[foul.seat] if foul and is_fresh and not is_keen else None

    def _describe_ruling(self, ruling: Ruling) -> Json:
        finding, foul = ruling
        described: Json = {"finding": finding.value, "heading": _HEADINGS[finding], "foul": None}
        if foul:
            words = self._telling.foul(foul)
            is_free = finding is Finding.SLIPPED and not self.practice.terms.penalty
            described["foul"] = {
                "kind": foul.kind.value,
                "why": words["why"],
                "right_play": words["right_play"],
                "penalty": "It has been taken back. Try again." if is_free else self.book.penalty,
            }
        return described
