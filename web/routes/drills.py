"""Drills. A page is given a question and a ticket, and the ticket finds the drill again.

A ticket says how often its drill had been answered, so that it counts only once.
"""

import random
import secrets
from typing import NamedTuple

from flask import Blueprint, request

from juse.referee import FoulKind, UnreadableError
from juse.referee.advice.drills import Drill, DrillKind, generate, rules_drilled
from juse.referee.advice.mastery import Attempt, Grasp
from juse.referee.advice.rulebook import Rulebook
from juse.referee.core.message import tr
from juse.web import Json
from juse.web.access.roles import Role, needs, visitor
from juse.web.routes.asker import asked_book, asked_layout, asked_learner
from juse.web.routes.bodies import Body, Whole, sent
from juse.web.services import Services
from juse.web.teaching.advice_view import pile_of
from juse.web.teaching.progress import OwnMistake
from juse.web.views.position import table_json
from juse.web.views.translating import WithCards

OWN_MISTAKES = "mistakes"
SEED_BITS = 31  # As large a number as a request may hold.

WEIGHTS = {Grasp.MISSES: 6, Grasp.NEW: 3, Grasp.LEARNING: 3, Grasp.MASTERED: 1}
"""How often a rule comes up: most, where the learner still misses it."""


class _Posed(NamedTuple):
    drill: Drill
    ticket: Json
    occasion: str
    mistake: OwnMistake | None = None


def routes(services: Services) -> Blueprint:
    learner_store, progress = services.learners, services.progress
    blueprint = Blueprint("drills", __name__, url_prefix="/page/drills")

    def own_mistakes(*, solved_too: bool = False) -> list[_Posed]:
        who, game = asked_learner(services), asked_book(services).game.name
        return [
            _Posed(each.drill, {"mistake": each.key}, each.key, each)
            for each in progress.mistakes(who, game, solved_too=solved_too)
        ]

    def times_answered(posed: _Posed) -> int:
        rows = learner_store.attempts(asked_learner(services), posed.drill.position.game.name)
        return sum(row.occasion == posed.occasion for row in rows)

    def describe(posed: _Posed) -> Json:
        return {**_describe(posed), "ticket": {**posed.ticket, "answered": times_answered(posed)}}

    @blueprint.get("")
    @needs(Role.PLAYER)
    def pose() -> Json:
        if request.args.get("kind") == OWN_MISTAKES:
            left = own_mistakes()
            # One that was missed again comes back after the others.
            skipped = request.args.get("skip", 0, type=int)
            return {"drill": describe(left[skipped % len(left)]) if left else None}
        book, kind = asked_book(services), Body(request.args.to_dict()).get("kind", DrillKind)
        rules, known = rules_drilled(book, kind), progress.standings(asked_learner(services), book)
        [rule] = random.choices(rules, [WEIGHTS[known[rule].grasp] for rule in rules])
        return {"drill": describe(_made_up(book, kind, rule, secrets.randbits(SEED_BITS)))}

    @blueprint.post("")
    @needs(Role.PLAYER)
    def answer() -> Json:
        ticket, number = sent().get("ticket", Json), sent().get("option", Whole)
        if "mistake" in ticket:
            mistakes = own_mistakes(solved_too=True)
            posed = next((each for each in mistakes if each.occasion == ticket["mistake"]), None)
        else:
            drawn = Body(ticket)
            kind, rule = drawn.get("kind", DrillKind), drawn.get("rule", FoulKind)
            posed = _made_up(asked_book(services), kind, rule, drawn.get("seed", Whole))
        if posed is None or number not in range(len(posed.drill.options)):
            raise UnreadableError(tr("that question has changed: take the next"))
        drill, answered = posed.drill, Body({"answered": 0} | ticket).get("answered", Whole)
        chosen, who = drill.options[number], asked_learner(services)
        with services.store.transaction():
            if times_answered(posed) <= answered:
                attempt = Attempt(drill.rule, chosen.right)
                learner_store.add_attempts(who, drill.position.game.name, posed.occasion, [attempt])
        return {
            "is_right": chosen.right,
            "reply": WithCards(chosen.reply),
            "right": [number for number, option in enumerate(drill.options) if option.right],
            "rule": drill.rule.value,
        }

    return blueprint


def _made_up(book: Rulebook, kind: DrillKind, rule: FoulKind, seed: int) -> _Posed:
    drill = generate(book, kind, rule, seed)
    ticket = {"kind": kind.value, "rule": rule.value, "seed": seed}
    return _Posed(drill, ticket, f"drill {kind} {rule} {seed}")  # Not for readers


def _describe(posed: _Posed) -> Json:
    drill, mistake = posed.drill, posed.mistake
    may_review = visitor().role is Role.REFEREE
    book = Rulebook(drill.position.game, drill.position.setup.options)
    return {
        "kind": drill.kind.value,
        "asks": WithCards(drill.asks),
        "table": table_json(drill.position),
        "seat": drill.seat,
        "in_hand": str(drill.card) if drill.position.game.rules.has_hands else None,
        "lit": [pile_of(drill.move)] if drill.move else [],
        "options": [
            {"pile": pile_of(option.play)} if option.play else {"label": option.label}
            for option in drill.options
        ],
        "house_rules": sorted(book.options),
        "house_rule_titles": book.game.house_rules(book.options),
        "layout": (mistake and mistake.layout) or asked_layout(book),
        "origin": mistake
        and {
            "date": mistake.started_at,
            "is_practice": mistake.game_id is None,
            "game": mistake.game_id if may_review else None,
        },
    }
