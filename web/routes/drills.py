"""Drills. A page is given a question and a ticket, and the ticket finds the drill again."""

import random
import secrets
from typing import NamedTuple

from flask import Blueprint, request

from juse.referee import FoulKind, UnreadableError
from juse.referee.advice.drills import Drill, DrillKind, generate, rules_drilled
from juse.referee.advice.mastery import Attempt, Grasp
from juse.web import Json
from juse.web.access.roles import Role, needs, visitor
from juse.web.routes.asker import asked_book, asked_learner
from juse.web.routes.bodies import Body, Whole, sent
from juse.web.services import Services
from juse.web.teaching.advice_view import AdviceView, pile_of
from juse.web.teaching.progress import OwnMistake

OWN_MISTAKES = "mistakes"
SEED_BITS = 31  # As large a number as a request may hold.

WEIGHTS = {Grasp.MISSES: 6, Grasp.NEW: 3, Grasp.LEARNING: 3, Grasp.MASTERED: 1}
"""How often a rule comes up: most, where the learner still misses it."""


class _Posed(NamedTuple):
    drill: Drill
    view: AdviceView
    ticket: Json
    mistake: OwnMistake | None = None


def routes(services: Services) -> Blueprint:
    learner_store, progress = services.learners, services.progress
    blueprint = Blueprint("drills", __name__, url_prefix="/page/drills")

    def own_mistakes() -> list[_Posed]:
        mistakes = progress.mistakes(asked_learner(services), asked_book().game.name)
        return [_Posed(each.drill, each.view, {"mistake": each.key}, each) for each in mistakes]

    @blueprint.get("")
    @needs(Role.PLAYER)
    def pose() -> Json:
        if request.args.get("kind") == OWN_MISTAKES:
            left = own_mistakes()
            # One that was missed again comes back after the others.
            skipped = request.args.get("skip", 0, type=int)
            return {"drill": _describe(left[skipped % len(left)]) if left else None}
        book, kind = asked_book(), Body(request.args.to_dict()).get("kind", DrillKind)
        rules, known = rules_drilled(book, kind), progress.standings(asked_learner(services), book)
        [rule] = random.choices(rules, [WEIGHTS[known[rule].grasp] for rule in rules])
        return {"drill": _describe(_made_up(kind, rule, secrets.randbits(SEED_BITS)))}

    @blueprint.post("")
    @needs(Role.PLAYER)
    def answer() -> Json:
        ticket, number = sent().get("ticket", Json), sent().get("option", Whole)
        if "mistake" in ticket:
            posed = next((each for each in own_mistakes() if each.ticket == ticket), None)
        else:
            drawn = Body(ticket)
            kind, rule = drawn.get("kind", DrillKind), drawn.get("rule", FoulKind)
            posed = _made_up(kind, rule, drawn.get("seed", Whole))
        if posed is None or number not in range(len(posed.drill.options)):
            raise UnreadableError("that question has been answered or has changed: take the next")
        drill, occasion = posed.drill, posed.mistake.key if posed.mistake else "drill"
        chosen, game = drill.options[number], drill.position.game.name
        attempt = Attempt(drill.rule, chosen.right)
        learner_store.add_attempts(asked_learner(services), game, occasion, [attempt])
        return {
            "is_right": chosen.right,
            "reply": posed.view.say(chosen.reply),
            "right": [number for number, option in enumerate(drill.options) if option.right],
            "rule": drill.rule.value,
        }

    return blueprint


def _made_up(kind: DrillKind, rule: FoulKind, seed: int) -> _Posed:
    drill = generate(asked_book(), kind, rule, seed)
    ticket = {"kind": kind.value, "rule": rule.value, "seed": seed}
    return _Posed(drill, AdviceView(drill.position.setup), ticket)


def _describe(posed: _Posed) -> Json:
    drill, view, mistake = posed.drill, posed.view, posed.mistake
    may_review = visitor().role is Role.REFEREE
    return {
        "ticket": posed.ticket,
        "kind": drill.kind.value,
        "asks": view.say(drill.asks),
        "table": view.table(drill.position),
        "seat": drill.seat,
        "in_hand": str(drill.card) if drill.position.game.rules.has_hands else None,
        "lit": [pile_of(drill.move)] if drill.move else [],
        "options": [
            {"pile": pile_of(option.play)} if option.play else {"label": option.label}
            for option in drill.options
        ],
        "house_rules": sorted(drill.position.setup.options),
        "layout": mistake.layout if mistake else "french",
        "origin": mistake
        and {
            "date": mistake.started_at,
            "is_practice": mistake.game_id is None,
            "game": mistake.game_id if may_review else None,
        },
    }
