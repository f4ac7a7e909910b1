"""The manual's new game needs only its file and the registry, with a short pack built downwards."""

import pytest

from juse.cli.main import main
from juse.referee import GAMES, FoulKind, simulate, write_record
from juse.referee.advice.figures import figures
from juse.referee.advice.rulebook import Rulebook
from juse.referee.engine import dealing
from support.game_properties import check_calls, check_text
from tests.docs.manual import examples

[SOURCE] = examples("docs/adding-a-game.md", "python")
exec(SOURCE, MODULE := {"__package__": "juse.referee.games"})
DESCENT = MODULE["DESCENT"]
BOOK = Rulebook(DESCENT, frozenset())


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setattr(dealing, "GAMES", {**GAMES, DESCENT.name: DESCENT})


def test_it_is_played_judged_and_hinted_at(tmp_path, capsys):
    game = simulate("descent", 3, seed=3, slip_rate=0.2)
    check_calls(game)
    check_text(game)
    (path := tmp_path / "game.txt").write_text(write_record(game.record), "utf-8")
    assert (main(["check", str(path)]), main(["hint", str(path)])) == (0, 0)
    assert capsys.readouterr().out.count("Stop!") == len(game.slips) > 0


def test_its_rulebook_follows_from_its_rules():
    assert BOOK.cards.startswith("Use a pack of 32, or take the 2s,")
    assert " ".join(map(str, BOOK.ranks)) == "7H 8H 9H 10H JH QH KH AH"
    fits = BOOK.rule(FoulKind.DOES_NOT_FIT).text
    assert "centre pile takes a card one lower in the same suit" in fits
    assert "discards take a card one lower in any suit" in fits


def test_each_of_its_figures_shows_a_right_and_a_wrong_play():
    shown = [figure for rule in BOOK.rules for figure in figures(BOOK, rule.kind)]
    assert len(shown) == 6
    assert all({choice.allowed for choice in each.choices} == {True, False} for each in shown)
