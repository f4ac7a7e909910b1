"""Advice and piles as the pages get them."""

from collections.abc import Mapping

from juse.referee import Capture, Centre, DiscardPile, Draw, Play, Position
from juse.referee.advice.coach import Advice
from juse.referee.advice.drills import PLAYERS
from juse.referee.advice.mastery import Grasp, SkillStanding
from juse.referee.advice.rulebook import Rulebook
from juse.referee.core.message import tr
from juse.web.shapes.common import PileJson
from juse.web.shapes.teaching import AdviceJson
from juse.web.teaching.rule_view import describe_rule
from juse.web.views.translating import WithCards


def practice_names(who: str, players: int) -> tuple[str, ...]:
    bots = [name for name in PLAYERS[1:] if name.casefold() != who.casefold()]
    return (who or tr("Guest"), *bots[: players - 1])


def describe_advice(
    position: Position, advice: Advice, known: Mapping[str, SkillStanding]
) -> AdviceJson:
    """`known` is how the learner stood with each rule before this game."""
    book = Rulebook(position.game, position.setup.options)
    rule = book.rule(advice.rule)
    grasp = known[rule.kind].grasp if rule else None
    tops = [*position.centre_tops, *(p.discard[-1] for p in position.seats if p.discard)]
    return {
        "says": WithCards(advice.says),
        "waits": advice.waits,
        "lit": [pile_of(play) for play in advice.plays],
        "card": next((str(play.card) for play in advice.plays if play.card), None),
        "rule": advice.rule,
        "is_mastered": grasp is Grasp.MASTERED,
        "lesson": describe_rule(book, rule) if rule and grasp is Grasp.NEW else None,
        "is_unsure": bool(advice.plays) and None in tops and position.game.rules.has_draw_piles,
    }


def pile_of(play: Play) -> PileJson:
    """The pile that a play goes to, or is drawn from."""
    if isinstance(play, Draw):
        return {"role": "draw", "seat": play.seat}
    if isinstance(play, Capture):
        return {"role": "centre", "top": str(play.takes)}
    if isinstance(play.to, DiscardPile):
        return {"role": "discard", "seat": play.to.seat}
    if isinstance(play.to, Centre) and play.to.top:
        return {"role": "centre", "top": str(play.to.top)}
    return {"role": "new"}
