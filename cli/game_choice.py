"""`--game`: a built-in game, a saved one, or a rule file."""

import argparse
from pathlib import Path

from juse.referee import GAMES, Game
from juse.web.storage.saved_games import SavedGames, game_at

GAME_HELP = f"{', '.join(GAMES)}, a saved game's name, or a rule file"


def chosen_game(args: argparse.Namespace) -> Game:
    path = Path(args.game)
    is_file = path.suffix.lower() in (".toml", ".txt") or path.name != args.game
    return game_at(path) if is_file else SavedGames(args.data).named(args.game)
