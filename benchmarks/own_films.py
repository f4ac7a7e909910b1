"""Make films with every behaviour, in decks and with photographed hands left out of training.

python -m benchmarks.own_films FOLDER --art ART --hands HANDS [--count N] [--first SEED]
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import cv2
import numpy as np

from juse.datasets.films.behaviours import Behaviour
from juse.datasets.films.conditions import Condition
from juse.datasets.films.encoding import write_film
from juse.datasets.films.film import Film
from juse.datasets.films.programme import NOT_TOGETHER, film_of, table_of
from juse.datasets.films.props import hand_photos, loaded_props

HELD_OUT = ("anglo", "tigullio")
HELD_OUT_HANDS = "*-2[2-5]?"
FILMS = 32
FIRST_SEED = 400_000
MOVES = 30
SLIP_RATE = 0.1
EACH = 5  # films in which every behaviour occurs
MOST_FILMS = 200  # that are considered, for behaviours that are still too rare
FEW_PLAYERS = 3  # a small table plays a game out furthest before anyone has left
IN_A_FILM = 8
DEALS_TRIED = 25  # for the one in which most of the behaviours come about
UNASKED = {Behaviour.FOUL_SETTLED, Behaviour.FOUL_IGNORED}
ONLY_IN = {
    Behaviour.BRIEF_CAPTURE: {"totit"},
    Behaviour.PUT_AWAY: {"dozdakaan", "alte-jungfer"},
    Behaviour.TURNED_EARLY: {"juse", "dozdakaan", "ti-vitti"},
    Behaviour.SHUFFLED: {"juse", "dozdakaan"},
}
LATE_IN_A_GAME = {Behaviour.PUT_AWAY, Behaviour.TURNED_EARLY, Behaviour.SHUFFLED}


def programme(films: int, first: int) -> list[tuple[int, int, set[Behaviour]]]:
    """Each film's number, seed and behaviours: those that have so far been rarest.

    There are more than `films` if that is what it takes to show each behaviour often enough.
    """
    random, shown, plan = Random(first), Counter[Behaviour](), []
    for number in range(MOST_FILMS):
        game, players = table_of(number)
        short = {b for b in Behaviour if shown[b] < EACH and game in ONLY_IN.get(b, {game})}
        if number >= films and not (short and players <= FEW_PLAYERS):
            continue
        possible = [b for b in Behaviour if b not in UNASKED and game in ONLY_IN.get(b, {game})]
        need = {b: shown[b] - (b in ONLY_IN) + random.random() for b in possible}
        wanted = set(sorted(need, key=need.__getitem__)[:IN_A_FILM])
        if wanted & LATE_IN_A_GAME:
            wanted = (wanted | {Behaviour.MID_GAME}) - {Behaviour.DEALING}
        for pair in NOT_TOGETHER:
            wanted -= {max(pair, key=lambda b: (shown[b], b))} if pair <= wanted else set()
        best = _fullest(number, first + number * DEALS_TRIED, wanted, shown)
        if number < films or short & best.behaviours:
            shown.update(best.behaviours)
            plan.append((number, best.seed, wanted))
    if short := [f"{b} ({shown[b]})" for b in Behaviour if shown[b] < EACH]:
        print(f"In fewer than {EACH} films: {', '.join(short)}")
    return plan


def _fullest(number: int, seed: int, wanted: set[Behaviour], shown: Counter[Behaviour]) -> Film:
    """The first deal in which all that is wanted comes about, or else the one with the rarest."""
    tried = []
    for each in range(seed, seed + DEALS_TRIED):
        tried.append(film(number, each, wanted))
        if wanted <= tried[-1].behaviours:
            break
    return max(tried, key=lambda each: sum(1 / (1 + shown[b]) for b in each.behaviours & wanted))


def film(number: int, seed: int, behaviours: set[Behaviour]) -> Film:
    """A crowded table gets 1080p, and the others 720p."""
    game, players = table_of(number)
    size = (1920, 1080) if players > 5 or game == "totit" else (1280, 720)
    options = {"size": size, "conditions": {Condition.REAL_HANDS}}
    return film_of(game, players, seed, behaviours, SLIP_RATE, MOVES, **options)


def make(folder: Path, art: Path, hands: Path, planned: tuple[int, int, set[Behaviour]]) -> None:
    cv2.setNumThreads(1)
    number, seed, _ = planned
    staged = film(*planned)
    path = folder / f"{seed}-{staged.game.name}-{staged.players}p.mp4"
    if not path.with_suffix(".json").exists():
        deck = HELD_OUT[(number + number // 6) % len(HELD_OUT)]
        props = loaded_props(np.random.default_rng(seed), staged.cards, art, deck)
        write_film(path, staged, replace(props, hands=hand_photos(hands, HELD_OUT_HANDS)))


def make_all(folder: Path, art: Path, hands: Path, films: int, first: int, jobs: int) -> list[Path]:
    """Those that are there already are kept."""
    folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(jobs) as pool:
        list(pool.map(partial(make, folder, art, hands), programme(films, first)))
    return sorted(folder.glob("*.mp4"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--art", type=Path, required=True)
    parser.add_argument("--hands", type=Path, required=True, help="holds hands/")
    parser.add_argument("--count", dest="films", type=int, default=FILMS)
    parser.add_argument("--first", type=int, default=FIRST_SEED, help="the first seed")
    parser.add_argument("--jobs", type=int, default=2)
    make_all(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
