"""Follow whole simulated games from noisy sightings, with no pixels.

python -m benchmarks.sightings [--games N] [--behaviours SHARE] [--first SEED] [--jobs N]
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

from benchmarks.scoring import NO_GAME, calibration_table, describe, score
from juse.datasets.films import sightings
from juse.datasets.films.cover import showing
from juse.datasets.films.film import Film
from juse.datasets.films.performance import Moment, point
from juse.datasets.films.programme import any_behaviours, film_of, table_of
from juse.datasets.films.sightings import Noise, Onlooker
from juse.referee import GameLog
from juse.vision.detection.sightings import Hand, Look, Sighting
from juse.vision.geometry import middle
from juse.vision.pipeline.referee import Referee
from juse.vision.tracking.findings import findings
from juse.vision.tracking.tracker import Tracker

GAMES = 1000
FIRST_SEED = 500_000  # Tune on lower ones, so that these stay fresh.
RECOVERY_MOVES = 3
IN_SIGHT_FOR = 0.7  # seconds for which a pile must have been clear, to count as visible

Json = dict[str, Any]


def follow(film: Film, noise: Noise, seed: int) -> tuple[Json, Json, Counter[str]]:
    """What was found, the truth, and how the tracker came out of each gap."""
    onlooker, truth = Onlooker(film, noise, seed), film.truth()
    logs = [GameLog()]
    referee = Referee(Tracker(logs[0], film.game.name))
    recoveries = _Recoveries(film, onlooker)
    for moment, look in looks_of(onlooker):
        referee.see(look)
        recoveries.check(moment, referee)
        if referee.tracker.is_over:
            logs.append(GameLog())
            referee.next_deal(logs[-1])
    referee.tracker.finish(film.show.seconds)
    for foul in (foul for game in (truth, *truth["later_games"]) for foul in game["fouls"]):
        foul["in_view"] = not any(start <= foul["time"] <= end for start, end in onlooker.gaps)
    logs = [log for log in logs if log.setup]
    return findings(logs) if logs else NO_GAME, truth, recoveries.counts


def looks_of(onlooker: Onlooker) -> Iterator[tuple[Moment, Look]]:
    for moment, (time, seen, hands, limbs, motion) in onlooker.looks():
        cards = tuple(Sighting(*each) for each in seen)
        yield moment, Look(time, cards, tuple(Hand(*hand) for hand in hands), limbs, motion)


class _Recoveries:
    """After each gap, looks at every visible pile just as the third move since is let go."""

    def __init__(self, film: Film, onlooker: Onlooker) -> None:
        self._film, self._onlooker = film, onlooker
        self.counts: Counter[str] = Counter()
        plays = sorted((let_go, game) for (game, _), (_, let_go) in film.show.plays.items())
        self._due: list[tuple[float, int]] = []
        for start, end in onlooker.gaps:
            since = [play for play in plays if play[0] > end][:RECOVERY_MOVES]
            games = (
                {game for time, game in plays if start - 10 < time <= since[-1][0]}
                if since
                else set()
            )
            if len(since) == RECOVERY_MOVES and len(games) == 1:
                self._due.append(since[-1])
        self._due.sort()
        self._clear_since: dict[Any, float] = {}
        self._last = 0.0

    def check(self, moment: Moment, referee: Referee) -> None:
        if not self._due or moment.time < self._due[0][0] - 2 * IN_SIGHT_FOR:
            self._clear_since = {}
            return
        views = showing(moment, point(self._film.layout.span))
        clear = [
            v.card
            for v in views
            if v.card.face_up and not (v.flying or v.under_arms or v.under_things)
        ]
        known = self._clear_since if moment.time - self._last < IN_SIGHT_FOR else {}
        self._clear_since, self._last = (
            {card: known.get(card, moment.time) for card in clear},
            moment.time,
        )
        visible = {
            c for c, since in self._clear_since.items() if moment.time - since >= IN_SIGHT_FOR
        }
        if moment.time < self._due[0][0] or not visible:
            return
        _, game = self._due.pop(0)
        first = self._film.actions_of(game)[0].seat
        piles, is_right = referee.piles, True
        for pile, cards in moment.piles.items():
            if cards and cards[-1] in visible and pile.kind in ("centre", "discard"):
                at = self._onlooker.pixel(cards[-1].centre)
                seat = (
                    (pile.number - first) % self._film.players if pile.kind == "discard" else None
                )
                there = [p for p in piles if math.dist(middle(p.corners), at) < sightings.WIDTH / 2]
                is_marked = any(each.doubtful for each in there)
                is_known = any((each.top, each.seat) == (cards[-1].card, seat) for each in there)
                is_right &= is_marked or is_known
                self.counts.update(piles=1, marked=is_marked)
        self.counts.update(gaps=1, recovered=is_right)


def one_game(share: float, seed: int) -> tuple[str, Counter[str]]:
    behaviours = any_behaviours(seed, share)
    film = film_of(*table_of(seed), seed, behaviours)
    report, truth, recoveries = follow(film, Noise(), seed)
    return film.game.name, score(report, truth) + recoveries + Counter(games=1)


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
