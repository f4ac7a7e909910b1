"""Games made at random from the answers that the rules editor offers."""

from contextlib import suppress
from random import Random

from juse.referee import Game, RulesError, read_game
from juse.referee.advice.rule_choices import QUESTIONS
from juse.referee.games.rule_file import rule_file_of


def own_game(**lines: object) -> Game:
    return read_game(rule_file_of({"title": "Ours", **lines}).text)


def random_rules(seed: int) -> Game:
    random = Random(f"rules {seed}")
    while True:
        lines = {key: random.choice([*each.answers]) for key, each in QUESTIONS.items()}
        starts = [lines["centre-starts-with"], "dealt-rank", "nothing"]
        lines["centre-starts-with"] = random.choice(starts)
        with suppress(RulesError):
            return own_game(**lines)
