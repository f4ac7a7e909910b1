"""A user's own game: its file, and what holds of any such game."""

import pytest

from juse.referee import (
    GAMES,
    Author,
    Entry,
    GameLog,
    RulesError,
    judge,
    read_game,
    read_record,
    simulate,
    write_record,
)
from juse.referee.advice.drills import DrillKind, generate
from juse.referee.advice.figures import figures
from juse.referee.advice.rulebook import Rulebook
from juse.referee.games import file_of
from juse.referee.simulation.trial import trials
from support.game_properties import check_calls, check_every_step, check_text
from support.rule_files import own_game, random_rules
from tests.referee.tables import calls


def played(game, moves, players="A, B, C"):
    rules = [f"rule: {line}" for line in game.rule_file.splitlines()]
    lines = ["game: ours", f"players: {players}", *rules, *moves.split("/")]
    return judge(read_record("\n".join(lines)))


@pytest.mark.parametrize("seed", range(30))
def test_random_rules_are_played_judged_stored_and_taught(seed):
    game = random_rules(seed)
    players = game.players[seed % len(game.players)]
    shown = simulate(game, players, seed=seed, slip_rate=0.06, unnoticed=0.5, max_events=200)
    for check in (check_calls, check_text, check_every_step):
        check(shown)
    stored = GameLog().append(shown.record.setup, 0, Author.USER).to_json()
    assert Entry.from_json(stored).body == shown.record.setup
    book = Rulebook(game, frozenset())
    assert {slip.kind for slip in shown.slips} <= {rule.kind for rule in book.rules}
    assert [figure for rule in book.rules for figure in figures(book, rule.kind)]
    drill = generate(book, DrillKind.PLACE, book.rules[1].kind, seed)
    assert any(option.right for option in drill.options)


@pytest.mark.parametrize(
    ("lines", "card", "is_taken"),
    [
        ({}, "2S", True),
        ({}, "KS", False),
        ({"opponent-suit": "colour"}, "2D", True),
        ({"opponent-suit": "colour"}, "2S", False),
        ({"opponent-builds": "both", "opponent-wraps": True}, "KS", True),
        ({"opponent-builds": "down", "opponent-wraps": "high-on-low"}, "KS", True),
        ({"opponent-builds": "down"}, "2S", False),
    ],
)
def test_what_an_ace_on_a_discard_pile_takes(lines, card, is_taken):
    game = own_game(**lines, **{"centre-starts-with": "7"})
    assert calls(played(game, f"A AH own/B {card} A")) == ([] if is_taken else ["B does-not-fit"])


@pytest.mark.parametrize(("time", "turns"), [("next-turn", 0), ("two-turns", 1), ("round", 2)])
def test_the_time_to_call(time, turns):
    game, later = own_game(**{"time-to-call": time}), ["B 5S own", "C 9D own", "D QC own"]
    records = ("/".join(["A AH own", *later[:count], "C calls"]) for count in (turns, turns + 1))
    rulings = [played(game, moves, "A, B, C, D").challenges[0].ruling for moves in records]
    assert rulings == ["upheld", "too-late"]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("turn = 'one-card'", "no discard can be played"),
        ("centre-starts-with = 'dealt-rank'", "deal one card"),
        ("centre-starts-with = 'nothing'", "some must be dealt"),
        ("centre-builds = 'down'", "no card goes on that"),
        ("ranks = '2 3 4 5 6 7'", "No card of this deck"),
        ("ranks = 'A A 2 3 4 5 6'", "each only once"),
        ("fewest-players = 5\nmost-players = 3", "cannot be fewer"),
        ("dealt-to-centre = [1, 2]", "each number of players"),
        ("must-play-discard = 'never'\nhouse-rules = 'touch-counts'", "touch cannot be too soon"),
        ("house-rules = 'play-in'", "did you mean play-on"),
        ("penalti = 'top-cards'", "did you mean penalty"),
        ("penalty = 'top-card'", "did you mean top-cards"),
        ("most-players = 9", "most-players"),
        ("turn = one-card", "line 2"),
        ('call = "\\u0000"', "printable"),
    ],
)
def test_faulty_rules_are_refused_with_the_cause(lines, cause):
    with pytest.raises(RulesError, match=cause):
        read_game(f"title = 'Ours'\n{lines}")


def test_a_file_is_read_however_it_is_typed():
    typed = "Title = ' Ours '\nRanks = 'a,2,3,4,5,6'\ncentre_starts_with = 2\nTURN = 'One draw'"
    tidy = own_game(ranks="A 2 3 4 5 6", turn="one-draw", **{"centre-starts-with": "2"})
    assert read_game(typed).rule_file == tidy.rule_file


def test_a_built_in_name_is_only_for_its_own_rules():
    assert read_game(file_of(GAMES["muggins"]).text) is GAMES["muggins"]
    with pytest.raises(RulesError, match="is taken"):
        read_game("title = 'MUGGINS'")


@pytest.mark.parametrize("title", ['Nana\'s #1; "Juse"', "අපේ ජූස්"])
def test_a_record_carries_any_title(title):
    record = simulate(own_game(title=title), 2, seed=1, max_events=5).record
    assert judge(read_record(write_record(record))).position.game.title == title


def test_trial_games_show_rules_that_never_end(monkeypatch):
    monkeypatch.setattr("juse.referee.simulation.trial.GAMES_TRIED", 1)
    two = {"most-players": 2}
    stuck = own_game(**two, **{"centre-starts-with": "Q", "opponent-suit": "same"})
    assert (trials(stuck)[0].endless > 0, trials(own_game(**two))[0].endless) == (True, 0)
