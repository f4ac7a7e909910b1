"""How the work of opening and editing a review grows with the length of the game.

python -m benchmarks.long_review [MOVES ...]
"""

import argparse
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

from juse.web.footage.footage import Footage
from juse.web.imports.game_folder import store_game
from juse.web.library.games import Games
from juse.web.storage.store import Store
from support.long_games import long_game, review_tasks

REPEATS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("moves", nargs="*", type=int, default=[500, 2000])
    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        games = Games(store, Footage(Path(folder), store))
        for moves in parser.parse_args().moves:
            for name, task in review_tasks(games, store_game(games, long_game(moves))).items():
                times = repeat(task, "import gc; gc.enable()", time.process_time, REPEATS, 1)
                print(f"{moves:6,} moves, {name}: {1000 * min(times):5.0f} ms of CPU")


if __name__ == "__main__":
    main()
