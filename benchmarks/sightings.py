"""Follow whole simulated games from noisy sightings, with no pixels.

python -m benchmarks.sightings [--games N] [--behaviours SHARE] [--first SEED] [--jobs N]
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from support.scoring import calibration_table, describe
from support.simulated_games import one_game

GAMES = 1000
FIRST_SEED = 500_000  # Tune on lower ones, so that these stay fresh.


def measure(games: int, behaviours: float, first: int, jobs: int) -> None:
    by_game: dict[str, Counter[str]] = {}
    with ProcessPoolExecutor(jobs) as pool:
        for game, result in pool.map(
            partial(one_game, behaviours), range(first, first + games), chunksize=4
        ):
            by_game[game] = by_game.get(game, Counter()) + result
    for game, result in by_game.items():
        print(describe(game, result), f"{result['results']} of {result['ended']} results", sep=", ")
    total = sum(by_game.values(), Counter[str]())
    print(describe(f"{total['games']} games", total))
    print(
        f"{100 * total['false'] / total['games']:.2f} false calls in 100 games."
        f" {total['caught'] / max(1, total['fouls']):.1%} of the fouls in view caught."
        f" {total['results']} of the {total['ended']} games that ended got their result."
        f" After {total['recovered']} of {total['gaps']} gaps"
        f" ({total['recovered'] / max(1, total['gaps']):.1%}) every visible pile was right or"
        f" marked doubtful, and {total['marked'] / max(1, total['piles']):.1%} of them were marked."
    )
    print(calibration_table(total))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--behaviours", type=float, default=0, help="the chance of each in a game")
    parser.add_argument("--first", type=int, default=FIRST_SEED, help="the first game's seed")
    parser.add_argument("--jobs", type=int, default=2)
    measure(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
