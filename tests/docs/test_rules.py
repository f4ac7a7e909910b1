"""The manual's examples run, and its rulings keep up with the games."""

import doctest

import pytest

from juse.referee import GAMES, FoulKind, judge, read_record
from tests.docs.manual import ROOT, examples, text_of

RULINGS = "docs/guide/rules.md"


def test_the_api_examples():
    page = ROOT / "docs/reference/python.md"
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_example_records():
    texts = examples("docs/reference/records.md", "text")
    verdicts = [judge(read_record(text)) for text in texts]
    assert [(verdict.failure, len(verdict.fouls)) for verdict in verdicts] == [(None, 1), (None, 0)]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_game_has_a_section_with_its_call_and_options(game):
    _, _, below = text_of(RULINGS).partition(f"\n## {game.title}\n")
    text, _, _ = below.partition("\n## ")
    assert all(words in text for words in (game.call, *game.options))


@pytest.mark.parametrize("kind", FoulKind)
def test_each_foul_is_explained(kind):
    assert f"| `{kind}` |" in text_of(RULINGS)
