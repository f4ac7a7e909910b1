"""Drills. A page is given a question and a ticket, and the ticket finds the drill again."""

import random
import secrets
from typing import NamedTuple

from flask import Blueprint, request

from juse.referee import FoulKind, UnreadableError
from juse.referee.advice.drills import Drill, Kind, generate, rules_drilled
from juse.referee.advice.mastery import Attempt, Grasp
from juse.web import Json
from juse.web.access import Role, needs, visitor
from juse.web.fields import Fields, sent
from juse.web.house import House
from juse.web.teaching.asked import asked_book, asked_learner
from juse.web.teaching.notebook import Notebook
from juse.web.teaching.progress import Mistake, Progress
from juse.web.teaching.telling import Telling, pile_of

OWN_MISTAKES = "mistakes"
SEED_BITS = 31  # As large a number as a request may hold.

WEIGHTS = {Grasp.MISSES: 6, Grasp.NEW: 3, Grasp.LEARNING: 3, Grasp.MASTERED: 1}
"""How often a rule comes up: most, where the learner still misses it."""


class _Posed(NamedTuple):
    drill: Drill
    telling: Telling
    ticket: Json
    mistake: Mistake | None = None


def drill_routes(house: House, notebook: Notebook, progress: Progress) -> Blueprint:
    routes = Blueprint("drills", __name__, url_prefix="/page/drills")

    def own_mistakes() -> list[_Posed]:
        mistakes = progress.mistakes(asked_learner(house), asked_book().game.name)
        return [_Posed(each.drill, each.telling, {"mistake": each.key}, each) for each in mistakes]

    @routes.get("")
    @needs(Role.PLAYER)
    def pose() -> Json:
        if request.args.get("kind") == OWN_MISTAKES:
            left = own_mistakes()
            # One that was missed again comes back after the others.
            skipped = request.args.get("skip", 0, type=int)
            return {"drill": _describe(left[skipped % len(left)]) if left else None}
        book, kind = asked_book(), Fields(request.args).choice("kind", Kind)
        rules, known = rules_drilled(book, kind), progress.standings(asked_learner(house), book)
        [rule] = random.choices(rules, [WEIGHTS[known[rule].grasp] for rule in rules])
        return {"drill": _describe(_made_up(kind, rule, secrets.randbits(SEED_BITS)))}

    @routes.post("")
    @needs(Role.PLAYER)
    def answer() -> Json:
        ticket, number = sent().get("ticket", dict), sent().get("option", int)
        if "mistake" in ticket:
            posed = next((each for each in own_mistakes() if each.ticket == ticket), None)
        else:
            drawn = Fields(ticket)
            kind, rule = drawn.choice("kind", Kind), drawn.choice("rule", FoulKind)
            posed = _made_up(kind, rule, drawn.get("seed", int))
        if posed is None or number not in range(len(posed.drill.options)):
            raise UnreadableError("that question has been answered or has changed: take the next")
        drill, occasion = posed.drill, posed.mistake.key if posed.mistake else "drill"
        chosen, game = drill.options[number], drill.position.game.name
        attempt = Attempt(drill.rule, chosen.right)
        notebook.add_attempts(asked_learner(house), game, occasion, [attempt])
        return {
            "is_right": chosen.right,
            "reply": posed.telling.say(chosen.reply),
            "right": [number for number, option in enumerate(drill.options) if option.right],
            "rule": drill.rule.value,
        }

    return routes


def _made_up(kind: Kind, rule: FoulKind, seed: int) -> _Posed:
    drill = generate(asked_book(), kind, rule, seed)
    ticket = {"kind": kind.value, "rule": rule.value, "seed": seed}
    return _Posed(drill, Telling(drill.position.setup), ticket)


def _describe(posed: _Posed) -> Json:
    drill, telling, mistake = posed.drill, posed.telling, posed.mistake
    may_review = visitor().role is Role.REFEREE
    return {
        "ticket": posed.ticket,
        "kind": drill.kind.value,
        "asks": telling.say(drill.asks),
        "table": telling.table(drill.position),
        "seat": drill.seat,
        "in_hand": str(drill.card) if drill.position.game.hand_size else None,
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
