"""From a rule file to the game that the engine referees."""

import tomllib
from collections.abc import Iterable
from functools import lru_cache, reduce
from importlib.resources import files

from ..core.cards import deck_of
from ..core.errors import RulesError, quoted, suggest
from ..core.fouls import Part
from ..core.game import Game
from ..core.message import Message, tr
from ..rules.building import Building, Takes
from ..rules.penalties import BackOnTheDrawPile, OneCardEach, PenaltyRule
from ..rules.shedding import Shedding, TurnsOver
from ..rules.turns import TurnLasts
from .rule_file import RuleFile, rule_file_of

HOUSE_RULES = tomllib.loads((files(__package__) / "house-rules.toml").read_text("utf-8"))

_TURNS: dict[str, tuple[TurnLasts, TurnsOver]] = {
    "until-discard": ("until a discard", "to draw"),
    "until-discard-and-turn-over": ("until a discard", "after the turn"),
    "one-draw": ("one draw", "never"),
    "one-card": ("one card", "after the turn"),
}


def shedding_game(file: RuleFile) -> Game:
    """Raises `RulesError` if it offers a house rule that it cannot have."""
    offered, deck = file.house_rules.split(), deck_of(sorted(file.rank_order))
    for name in offered:
        if name not in HOUSE_RULES:
            cause = tr(
                "There is no house rule {typed}: {suggestion}",
                typed=quoted(name),
                suggestion=suggest(name, HOUSE_RULES),
            )
            raise RulesError(cause, "house-rules")
    with_house_rules(file, offered)
    centre_cards, is_last = file.centre_cards, file.first_to_move == "got-last-card"
    is_forced = (file.opponent_choice, file.must_play_drawn) == ("nearest", "always")
    return Game(
        name=file.name,
        title=file.title,
        origin=file.origin,
        call=file.call,
        players=file.players,
        deck=lambda options: deck,
        rules=shedding_rules(file),
        rules_under=lambda options: shedding_rules(with_house_rules(file, options)),
        result="losers" if file.ending == "last-loses" else "winners",
        direction=file.direction,
        options={name: Message(HOUSE_RULES[name]["text"], {}) for name in offered},
        option_titles={name: Message(HOUSE_RULES[name]["title"], {}) for name in offered},
        dealt_to_centre=centre_cards.__getitem__,
        first_mover=lambda count: (len(deck) - centre_cards[count] - 1) % count if is_last else 0,
        moves_on_from_own_pile=file.via_own_pile,
        can_lock=file.turn == "one-card" and is_forced,
    )


def with_house_rules(file: RuleFile, options: Iterable[str]) -> RuleFile:
    return reduce(_with_house_rule, options, file)


@lru_cache(maxsize=256)
def _with_house_rule(file: RuleFile, name: str) -> RuleFile:
    return rule_file_of(file.lines | HOUSE_RULES[name]["changes"])


def shedding_rules(file: RuleFile) -> Shedding:
    ranks, (turn_lasts, turns_over) = file.rank_order, _TURNS[file.turn]
    # A card that is dealt beside the usual starts would be a second pile of its suit.
    starts_alike = file.starting_rank == "dealt" or not any(file.centre_cards.values())
    one_way_in_suit = file.centre_suit == "same" and file.centre_builds != "both"
    penalties: dict[str, PenaltyRule] = {
        "bottom-cards": OneCardEach(Part.DRAW_BOTTOM),
        "top-cards": OneCardEach(Part.DRAW_TOP),
        "lose-turn": BackOnTheDrawPile(then_turns_over=turns_over == "after the turn"),
    }
    return Shedding(
        building=Building(
            file.starting_rank,
            Takes(ranks, file.centre_builds, file.centre_suit, file.centre_wraps),
            Takes(ranks, file.opponent_builds, file.opponent_suit, file.opponent_wraps),
            nearest_opponent_first=file.opponent_choice == "nearest",
            one_pile_a_suit=starts_alike and one_way_in_suit,
        ),
        turn_lasts=turn_lasts,
        turns_over=turns_over,
        must_play_drawn=file.must_play_drawn,
        must_play_discard=file.must_play_discard,
        touch_counts=file.touch_counts,
        penalty=penalties[file.penalty],
        time_to_call=file.time_to_call,
        false_call_pays=file.false_call_pays,
        ending=file.ending,
    )
