"""Make films under each condition of a real room, and score `juse analyze` on each apart.

python -m benchmarks.rooms FOLDER --art ART --hands HANDS [--each N] [--first SEED] [--jobs N]
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from benchmarks.films import measure
from benchmarks.own_films import HELD_OUT, HELD_OUT_HANDS, MOVES
from juse.datasets.films.conditions import Condition
from juse.datasets.films.encoding import suffix_for, write_film
from juse.datasets.films.film import Film
from juse.datasets.films.programme import film_of
from juse.datasets.films.props import hand_photos, loaded_props
from juse.referee import GAMES, JuseError
from support.scoring import describe

FIRST_SEED = 300_000
SLIP_RATE = 0.12  # of moves: three or four fouls in a film
SHEDDING = [name for name, game in GAMES.items() if game.rules.has_draw_piles]


def film(condition: Condition, seed: int) -> Film:
    """The seed chooses the game and the players. A shelf's far cards need 1080p."""
    game, players = SHEDDING[_turn(seed) % len(SHEDDING)], 3 + _turn(seed) // 2 % 2
    size = (1920, 1080) if condition is Condition.FROM_A_SHELF else (1280, 720)
    conditions = {condition, Condition.REAL_HANDS}
    return film_of(game, players, seed, (), SLIP_RATE, MOVES, conditions=conditions, size=size)


def _turn(seed: int) -> int:
    """It goes one further after each round of the conditions, so that each meets every table."""
    return seed + seed // len(Condition)


def make(folder: Path, art: Path, hands: Path, condition: Condition, seed: int) -> Path:
    """A film that is there already is kept."""
    cv2.setNumThreads(1)
    staged = film(condition, seed)
    path = folder / f"{condition}-{seed}{suffix_for(staged)}"
    if not (path.exists() and path.with_suffix(".json").exists()):
        deck = HELD_OUT[_turn(seed) % len(HELD_OUT)]
        props = loaded_props(np.random.default_rng(seed), staged.cards, art, deck)
        write_film(path, staged, replace(props, hands=hand_photos(hands, HELD_OUT_HANDS)))
    return path


def report(conditions: list[Condition], films: list[Path], jobs: int) -> None:
    results = {condition: Counter[str]() for condition in conditions}
    with ThreadPoolExecutor(jobs) as pool:
        for condition, (_, result) in zip(conditions, pool.map(measure, films), strict=True):
            results[condition] += result
    for condition, result in results.items():
        print(describe(condition, result))
    print(describe(f"{len(films)} films", sum(results.values(), Counter[str]())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--art", type=Path, required=True, help="holds decks/, backs/, surfaces/")
    parser.add_argument("--hands", type=Path, required=True, help="holds hands/")
    parser.add_argument("--each", type=int, default=1, help="films for each condition")
    parser.add_argument("--first", type=int, default=FIRST_SEED, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--make-only", action="store_true", help="do not score the films")
    args = parser.parse_args()
    if min(args.each, args.jobs) < 1 or args.first < 0:
        parser.error("--each and --jobs must be at least 1, and --first at least 0")
    conditions = list(Condition) * args.each
    seeds = range(args.first, args.first + len(conditions))
    args.folder.mkdir(parents=True, exist_ok=True)
    try:
        with ProcessPoolExecutor(args.jobs) as pool:
            making = partial(make, args.folder, args.art, args.hands)
            films = list(pool.map(making, conditions, seeds))
    except JuseError as error:
        parser.error(str(error))
    if not args.make_only:
        report(conditions, films, args.jobs)


if __name__ == "__main__":
    main()
