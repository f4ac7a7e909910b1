"""Follows whole simulated games from noisy sightings, with no pixels."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from juse.datasets.films import sightings
from juse.datasets.films.cover import showing
from juse.datasets.films.film import Film
from juse.datasets.films.performance import FilmMoment, point
from juse.datasets.films.programme import any_behaviours, film_of, table_of
from juse.datasets.films.sightings import Noise, Onlooker
from juse.referee import Game, GameLog
from juse.vision.detection.sightings import Hand, Look, Sighting
from juse.vision.geometry import middle
from juse.vision.pipeline.from_looks import Referee
from juse.vision.tracking.findings import findings
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.vision.tracking.tracker import Tracker
from support.scoring import NO_GAME, score

RECOVERY_MOVES = 3
IN_SIGHT_FOR = 0.7  # seconds for which a pile must have been clear, to count as visible

Json = dict[str, Any]


def follow(film: Film, noise: Noise, seed: int) -> tuple[Json, Json, Counter[str]]:
    """What was found, the truth, and how the tracker came out of each gap."""
    onlooker, truth = Onlooker(film, noise, seed), film.truth()
    recoveries, moments = _Recoveries(film, onlooker), list[FilmMoment]()

    def looks() -> Iterator[Look]:
        for moment, look in looks_of(onlooker):
            moments[:] = [moment]
            yield look

    logs = logs_of(film.game, looks(), lambda referee: recoveries.check(moments[0], referee))
    for foul in (foul for game in (truth, *truth["later_games"]) for foul in game["fouls"]):
        foul["in_view"] = not any(start <= foul["time"] <= end for start, end in onlooker.gaps)
    return findings(logs) if logs else NO_GAME, truth, recoveries.counts


def logs_of(
    game: Game, looks: Iterable[Look], after_each: Callable[[Referee], object] = lambda _: None
) -> list[GameLog]:
    """One for each deal, as `VideoAnalysis` follows a video's."""
    terms, logs, rest = GameTerms(game), [], iter(looks)
    for first in rest:
        referee = Referee(Tracker(log := GameLog(), terms))
        for look in chain([first], rest):
            referee.see(look)
            after_each(referee)
            if referee.tracker.is_over:
                break
        else:
            referee.tracker.finish(look.time)
        if log.setup:
            logs.append(log)
            terms = terms.for_next_deal(log.setup.players)
    return logs


def looks_of(onlooker: Onlooker) -> Iterator[tuple[FilmMoment, Look]]:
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

    def check(self, moment: FilmMoment, referee: Referee) -> None:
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
