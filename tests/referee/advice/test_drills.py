import pytest

from juse.referee import GAMES, FoulKind, NewPile, SetupError, judge, simulate, step
from juse.referee.advice.drills import DrillKind, from_mistakes, generate, rules_drilled
from juse.referee.advice.figures import figures
from juse.referee.advice.rulebook import Rulebook
from juse.referee.messages.commentary import FOUL_NAMES
from tests.referee.advice.variants import every_book, every_game


def check_against_the_engine(drill):
    if drill.kind is DrillKind.SPOT:
        fouls = step(drill.position, drill.move).fouls
        [answer] = [option.label for option in drill.options if option.right]
        assert answer == (FOUL_NAMES[fouls[0].kind] if fouls else "Fair play")
        return
    assert any(option.right for option in drill.options)
    for option in drill.options:
        is_legal = not step(drill.position, option.play).fouls
        assert is_legal == (option.right or option.reply.startswith("That is no foul"))


@every_book
@pytest.mark.parametrize("kind", DrillKind)
def test_every_answer_agrees_with_the_engine(book, kind):
    for rule in rules_drilled(book, kind):
        for seed in range(2):
            drill = generate(book, kind, rule, seed)
            check_against_the_engine(drill)
            assert drill.rule is rule
        assert drill == generate(book, kind, rule, seed)


def test_some_moves_to_judge_are_fair():
    book = Rulebook(GAMES["juse"], frozenset())
    drills = [generate(book, DrillKind.SPOT, FoulKind.MISSED_CENTRE, seed) for seed in range(20)]
    assert {drill.options[0].right for drill in drills} == {True, False}


def test_a_rule_that_the_game_lacks_is_refused():
    with pytest.raises(SetupError, match="no such drill"):
        generate(Rulebook(GAMES["juse"], frozenset()), DrillKind.SPOT, FoulKind.EXTRA_DRAW, 1)


@every_game
def test_each_mistake_of_a_game_becomes_a_drill_on_its_rule(game):
    record = simulate(game.name, 3, seed=5, slip_rate=0.25, unnoticed=0.3, max_events=120).record
    fouls = judge(record).fouls
    assert len(fouls) > 3
    for foul, drill in zip(fouls, from_mistakes(record, fouls), strict=True):
        check_against_the_engine(drill)
        assert drill.rule is foul.kind
        wrong = [o for o in drill.options if o.play and not o.right]
        if drill.kind is DrillKind.PLACE and (game.name, foul.move.to) != ("muggins", NewPile()):
            assert any(FOUL_NAMES[foul.kind] in o.reply for o in wrong)


@every_book
def test_the_rulebook_has_just_the_rules_that_can_be_broken(book):
    games = (
        simulate(book.game.name, 3, seed=seed, options=book.options, slip_rate=0.4, max_events=250)
        for seed in range(60)
    )
    listed, broken = {rule.kind for rule in book.rules}, set()
    while not listed <= broken:
        broken |= {slip.kind for slip in next(games).slips}
    assert broken == listed


@every_book
def test_each_figure_shows_a_right_way_and_its_rule_a_wrong_one(book):
    for rule in book.rules[1:]:
        drawn = figures(book, rule.kind)
        assert all(any(choice.allowed for choice in figure.choices) for figure in drawn)
        assert not all(choice.allowed for figure in drawn for choice in figure.choices)


@pytest.mark.parametrize(
    ("game", "option", "words"),
    [
        ("juse", None, "one higher. It must be of the same suit. An ace goes on a king."),
        ("juse", None, "If only an opponent does, you may."),
        ("juse", "strict-discards", "if it fits the centre or an opponent, play it before"),
        ("dozdakaan", None, "A 2 starts a new centre pile."),
        ("ti-vitti", None, "or lower. It may be of any suit. A king goes on an ace."),
        ("ti-vitti", None, "Once you have played a card in your turn"),
        ("ti-vitti", "check-before-draw", "Before every draw"),
        ("ti-vitti", None, "6, 7, fante (knave), cavallo (knight), re (king)."),
        ("juse", None, "queen, king, ace, and round again."),
        ("totit", None, "A match is one deal by each player"),
        ("muggins", None, "on the nearest opponent's discards"),
        ("muggins", None, "1 if 3 play, 4 if 4 or 6 play, 2 if 5 play, 3 if 7 play"),
        ("totit", None, "ace to 9 of diamonds, hearts and spades; jack to king of clubs"),
        ("totit", "weighted-pairs", "a pair of aces or picture cards 2 and 9s 3"),
    ],
)
def test_the_rulebook_follows_the_house_rules(game, option, words):
    book = Rulebook(GAMES[game], frozenset([option] if option else []))
    text = [book.aim, book.cards, *book.dealing(), *(rule.text for rule in book.rules)]
    text += [book.rank_order, *book.turn, *book.scoring]
    assert words in " ".join(text)


def test_every_house_rule_has_a_title():
    assert all(game.option_titles.keys() == game.options.keys() for game in GAMES.values())
