"""Fit the tracker's weights to games whose truth is known, and write them into `weights.py`.

python -m support.fitting.tracker [FILM...] [--games N] [--rounds N] [--jobs N]

The games are simulated, and go through the scene as noisy sightings. Each FILM has its truth beside
it, as NAME.json, and must be none that is kept for measuring.
"""

import argparse
import json
import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from juse.datasets.films.behaviours import Behaviour
from juse.datasets.films.conditions import Condition
from juse.datasets.films.programme import any_behaviours, film_of, table_of
from juse.datasets.films.sightings import Noise, Onlooker
from juse.referee import GAMES
from juse.vision.decks.deck import FRENCH
from juse.vision.detection.weights import SHIPPED
from juse.vision.pipeline.from_video import VideoAnalysis
from juse.vision.scene.observer import Observations, Observer
from juse.vision.sources.video import VideoFile
from juse.vision.tracking.hypotheses import weights
from support.fitting.examples import NAMES, Examples, Json, examples_in, trace_weights
from support.fitting.likelihood import Vector, fit_acts, fit_calls
from support.simulated_games import looks_of

PRIORS = Path(__file__).with_name("priors.json")  # what the simulation never shows stays so
WHOLE_EVERY = 5  # games: the others are short and messy
BEHAVIOURS, SLIP_RATE, MOVES = 0.22, 0.1, 30

Game = tuple[Iterable[Observations], Json]


def simulated(seed: int) -> Game:
    if seed % WHOLE_EVERY == 0:
        film, noise = film_of(*table_of(seed), seed), Noise()
    else:
        behaviours = any_behaviours(seed, BEHAVIOURS) - {Behaviour.NEXT_DEAL}
        resting = {Condition.REAL_HANDS} if seed % WHOLE_EVERY > 2 else set()
        film = film_of(*table_of(seed), seed, behaviours, SLIP_RATE, MOVES, conditions=resting)
        noise = Noise(unseen=0)
    looks = (look for _, look in looks_of(Onlooker(film, noise, seed)))
    return map(Observer().observe, looks), film.truth()


def filmed(path: Path) -> Game:
    truth = json.loads(path.with_suffix(".json").read_text())
    analysis = VideoAnalysis(VideoFile(path), FRENCH, SHIPPED)
    return map(Observer().observe, analysis.looks(GAMES[truth["game"]].deck(frozenset()))), truth


def _examples_of(game: Callable[[], Game]) -> Examples:
    return examples_in(*game())


def refitted(old: Vector, games: Sequence[Callable[[], Game]], jobs: int) -> Vector:
    start: dict[str, Any] = {"initializer": trace_weights, "initargs": (old.tolist(),)}
    with ProcessPoolExecutor(jobs, **start) as pool:
        found = list(pool.map(_examples_of, games))
    choices = [choice for each in found for choice in each.choices]
    fouls = [foul for each in found for foul in each.fouls]
    print(
        f"{len(choices)} choices between hypotheses, and {len(fouls)} suspected fouls", flush=True
    )
    priors = np.array([*map(json.loads(PRIORS.read_text()).__getitem__, NAMES)])
    is_factor = np.char.startswith(NAMES, "WHEN_")
    return (fit_acts(old, priors, choices) + fit_calls(priors, is_factor, fouls) - priors).round(2)


def with_values(table: str, values: Vector) -> str:
    by_name = dict(zip(NAMES, values.tolist(), strict=True))
    return re.sub(r"(?m)^(\w+) = \S+", lambda line: f"{line[1]} = {by_name[line[1]] + 0}", table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", nargs="*", type=Path, metavar="FILM")
    parser.add_argument("--games", type=int, default=240)
    parser.add_argument("--rounds", type=int, default=3, help="each goes on from the last")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    games = [partial(simulated, seed) for seed in range(args.games)]
    games += [partial(filmed, film) for film in args.films]
    table, values = Path(weights.__file__), np.array([getattr(weights, name) for name in NAMES])
    for _ in range(args.rounds):
        values = refitted(values, games, args.jobs)
        table.write_text(with_values(table.read_text(), values))


if __name__ == "__main__":
    main()
