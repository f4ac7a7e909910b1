"""The manual's examples run, and its rule pages keep up with the games."""

import doctest
import re
from pathlib import Path

import pytest

from juse.referee import GAMES, FoulKind, judge, read_record

DOCS = Path(__file__).parents[2] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def test_the_api_examples():
    result = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_example_records():
    texts = re.findall(r"```text\n(.*?)```", page("records.md"), re.DOTALL)
    verdicts = [judge(read_record(text)) for text in texts]
    assert [(verdict.failure, len(verdict.fouls)) for verdict in verdicts] == [(None, 1), (None, 0)]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_game_has_a_page_with_its_call_and_options(game):
    text = page(f"rules/{game.name}.md")
    assert all(words in text for words in (game.call, *game.options))


@pytest.mark.parametrize("kind", FoulKind)
def test_each_foul_is_explained(kind):
    assert f"| `{kind}` |" in page("rules/README.md") + page("rules/totit.md")
