"""The manual's new game needs only its file, with a short pack built downwards."""

import shlex

from juse.cli.main import main
from juse.referee import FoulKind, read_game
from juse.referee.advice.figures import figures
from juse.referee.advice.rulebook import Rulebook
from juse.referee.games import file_of
from tests.docs.manual import examples, text_of

PAGE = "docs/adding-a-game.md"
[SOURCE] = examples(PAGE, "toml")
BOOK = Rulebook(read_game(SOURCE), frozenset())


def test_it_is_played_judged_and_hinted_at(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "descent.toml").write_text(SOURCE, "utf-16", newline="\r\n")
    [commands] = examples(PAGE, "sh")
    assert [main(shlex.split(line)[1:]) for line in commands.splitlines()] == [0, 0]
    assert "Stop!" in capsys.readouterr().out
    assert main(["hint", "games/descent-3.txt"]) == 0


def test_every_line_of_a_rule_file_is_explained():
    assert [key for key in file_of(BOOK.game).lines if f"`{key}`" not in text_of(PAGE)] == []


def test_its_rulebook_follows_from_its_rules():
    assert BOOK.cards.endswith("2, 3, 4, 5 and 6. That leaves 32 cards.")
    assert " ".join(map(str, BOOK.ranks)) == "7H 8H 9H 10H JH QH KH AH"
    fits = BOOK.rule(FoulKind.DOES_NOT_FIT).text
    assert "centre pile takes a card one lower. It must be of the same suit." in fits
    assert "discards take a card one lower. It may be of any suit." in fits


def test_each_of_its_figures_shows_a_right_and_a_wrong_play():
    shown = [figure for rule in BOOK.rules for figure in figures(BOOK, rule.kind)]
    assert len(shown) == 6
    assert all({choice.allowed for choice in each.choices} == {True, False} for each in shown)
