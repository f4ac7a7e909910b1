"""All that a learner reads can be translated, but for what users wrote themselves."""

from juse.referee import GAMES, Card, read_game
from juse.referee.advice.coach import advise
from juse.referee.advice.drills import DrillKind, generate, rules_drilled
from juse.referee.advice.rulebook import Rulebook
from juse.referee.core.message import Message
from juse.web.teaching.practice_taps import describe_taps
from juse.web.teaching.rule_view import describe_rules
from tests.referee.advice.variants import every_book

CODES = {"name", "rule_file", "kept", "left_out", "layout", "ranks", "direction", "kind", "top"}


def plain_words(content):
    match content:
        case Message():
            return plain_words([*content.parts.values()])
        case Card():
            return set()
        case dict():
            return plain_words([v for key, v in content.items() if key not in {*CODES, "card"}])
        case list() | tuple():
            return set().union(*map(plain_words, content))
    return {content} if content and isinstance(content, str) else set()


@every_book
def test_rules_drills_and_advice_are_messages_through_and_through(book):
    game, said = book.game, [describe_rules(book, None, "french")]
    for kind in DrillKind:
        drill = generate(book, kind, rules_drilled(book, kind)[0], seed=0)
        said += [drill.asks, [(o.reply, o.label) for o in drill.options]]
        said += [describe_taps(drill.position)]
        said += [advise(drill.position, seat).says for seat in range(book.example_players)]
    own = {game.title, game.origin, game.call} if game.rule_file else set()
    assert plain_words(said) <= own


def test_only_a_built_in_games_name_is_translated():
    own = read_game('title = "Next"\ncall = "Done"')
    assert plain_words([own.title, own.call]) == {"Next", "Done"}
    assert not plain_words([(game.title, game.origin, game.call) for game in GAMES.values()])


def test_courts_are_named_as_in_the_deck():
    game = read_game('title = "Ours"\nranks = "A 2 3 4 5 6 7 J Q K"\ncentre-starts-with = "Q"')
    book = Rulebook(game, frozenset())
    assert any("A cavallo starts a new centre pile." in rule.text for rule in book.rules)
