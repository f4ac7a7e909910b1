"""The built-in games, and a user's own."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from importlib.resources import files
from types import MappingProxyType

from ..core.errors import RulesError
from ..core.game import Game
from ..core.message import Message, tr
from .rule_file import RuleFile, read_rule_file
from .shedding_game import shedding_game
from .totit import TOTIT

AUTO = "auto"
"""In place of a game's name: Juse is to work it out."""

WORDS = {"title": "game", "origin": "origin", "call": "shout"}
"""The lines of a rule file that players read, each with its message's context."""

_FILES = {
    name: read_rule_file((files(__package__) / f"{name}.toml").read_text("utf-8"))
    for name in ("juse", "dozdakaan", "alte-jungfer", "ti-vitti", "muggins")
}


def _built_in(file: RuleFile) -> Game:
    """Its words are translated, as those of a user's game are not."""
    title, origin, call = (Message(getattr(file, key), {}, context=WORDS[key]) for key in WORDS)
    return replace(shedding_game(file), title=title, origin=origin, call=call)


GAMES: Mapping[str, Game] = MappingProxyType(
    {game.name: game for game in (*map(_built_in, _FILES.values()), TOTIT)}
)


@lru_cache(maxsize=256)
def read_game(text: str) -> Game:
    """The game that a rule file describes. Raises `RulesError`."""
    file = read_rule_file(text)
    if file == _FILES.get(file.name):
        return GAMES[file.name]
    if file.name in (*GAMES, AUTO):
        raise RulesError(
            tr("The name {game} is taken: give your game its own.", game=file.title), "title"
        )
    return replace(shedding_game(file), rule_file=file.text)


def file_of(game: Game) -> RuleFile | None:
    """Only a shedding game has one."""
    return read_rule_file(game.rule_file) if game.rule_file else _FILES.get(game.name)
