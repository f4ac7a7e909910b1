"""What pages are told of a game's rulebook."""

from juse.referee.advice.figures import figures
from juse.referee.advice.rulebook import Rule, Rulebook
from juse.web.shapes.teaching import RulebookJson, RuleJson, TaughtGameJson
from juse.web.views.position import code

USUAL_PLAYERS = 3
USUAL_PLAYERS_IF_IT_LOCKS = 4  # With fewer, about a quarter of games of Muggins never end.


def describe_game(book: Rulebook) -> TaughtGameJson:
    game = book.game
    usual = USUAL_PLAYERS_IF_IT_LOCKS if game.can_lock else USUAL_PLAYERS
    return {
        "name": game.name,
        "title": game.title,
        "origin": game.origin,
        "call": game.call,
        "aim": book.aim,
        "players": list(game.players),
        "usual_players": min(game.players, key=lambda count: abs(count - usual)),
        "is_editable": book.file is not None,
        "rule_file": game.rule_file,
        "options": [
            {
                "name": name,
                "title": game.option_title(name),
                "text": text,
                "is_on": name in book.options,
            }
            for name, text in game.options.items()
        ],
    }


def describe_rules(book: Rulebook, players: int | None, layout: str) -> RulebookJson:
    return {
        **describe_game(book),
        "cards": book.cards,
        "packs": book.packs,
        "kept": [*map(str, book.kept)],
        "left_out": [*map(str, book.left_out)],
        "layout": layout,
        "ranks": [*map(str, book.ranks)],
        "rank_order": book.rank_order,
        "has_hands": book.game.rules.has_hands,
        "direction": book.game.direction.value,
        "dealing": book.dealing(players),
        "turn": book.turn,
        "rules": [describe_rule(book, rule) for rule in book.rules],
        "scoring": book.scoring,
        "calling": book.calling,
        "penalty": book.penalty,
    }


def describe_rule(book: Rulebook, rule: Rule) -> RuleJson:
    return {
        "kind": rule.kind.value,
        "title": rule.title,
        "text": rule.text,
        "figures": [
            {
                "caption": figure.caption,
                "card": str(figure.card),
                "choices": [
                    {"label": label, "top": code(top), "allowed": allowed, "draws": draws}
                    for label, top, allowed, draws in figure.choices
                ],
            }
            for figure in figures(book, rule.kind)
        ],
    }
