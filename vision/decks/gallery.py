"""The known pictures of one deck, and which of them a new picture shows.

Each is known both ways up: picture `n` is *pose* `2n`, and `2n + 1` on its head.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from juse.vision.decks.aligning import (
    AS_OUTLINED,
    CLOSE,
    HALF_TURN,
    ROUGH,
    AlignedView,
    Floats,
    Guesses,
    Pattern,
)
from juse.vision.decks.comparing import Comparison, Contrast, Print

# Guesses, their spread in card sides, and poses aligned. Most outlines need only the first search.
SEARCHES = ((120, 0.05, 4), (900, 0.13, 7))
FOUND_FROM = 0.93  # correlation at which a wider search would find nothing better
HOPELESS = 0.55  # correlation below which a pose is not worth a closer look
LOOKALIKES = 7  # poses that one is always weighed against: the rest of a rank, both ways up
CLOSE_BEHIND = 0.25  # correlation by which a pose may trail the likeliest and still be a rival
CONTRASTS_KEPT = 700  # about 50 MB
SAME_SPOT = 0.1  # share of a spot's contrast by which two clear photos of one card may differ
SAME_LIKENESS = 0.9  # and the correlation that they reach


@dataclass(frozen=True, slots=True)
class GalleryMatch:
    number: int
    """Of the picture that the view is laid over."""
    placing: Floats
    comparison: Comparison
    leads: dict[int, float]
    """For each picture that it may be, by how much that one trails."""

    @property
    def is_exact(self) -> bool:
        """Whether it is that very card, judged without knowing what the others look like."""
        return self.comparison.likeness > SAME_LIKENESS and self.comparison.worst_spot() < SAME_SPOT


class _Fit(NamedTuple):
    correlation: float
    pose: int
    placing: Floats


class Gallery:
    def __init__(self, views: Sequence[AlignedView]) -> None:
        self._views = views
        self._patterns = [Pattern(view) for view in views]
        self._prints = [Print.of(view, AS_OUTLINED) for view in views]
        self._glances = np.array([p.glance[::way] for p in self._patterns for way in (1, -1)])
        self._lookalikes = cache(self._find_lookalikes)
        self._contrast = lru_cache(CONTRASTS_KEPT)(self._find_contrast)

    def match(self, view: AlignedView) -> GalleryMatch | None:
        fits = self._search(view)
        correlation, pose, placing = fits[0]
        if correlation < HOPELESS:
            return None
        near = (fit.pose for fit in fits if fit.correlation > correlation - CLOSE_BEHIND)
        match, ranking = self._weigh(view, pose, placing, near)
        if (ahead := ranking[0]) != 2 * match.number:
            onto_rival = np.linalg.inv(self._contrast(match.number, ahead)[1]) @ AS_OUTLINED
            match, _ = self._weigh(view, ahead, match.placing @ onto_rival, ranking[:4])
        return match

    def promise(self, view: AlignedView) -> float:
        """The best correlation that a glance finds, at a fraction of the cost of a match."""
        return float((view.glances(_guesses(*SEARCHES[0][:2])) @ self._glances.T).max())

    def repeats(self, number: int) -> set[int]:
        """The other pictures that show the same card as this one."""
        found = set()
        for pose in self._lookalikes(number):
            view, placing = self._views[pose // 2], self._contrast(number, pose)[1]
            comparison = Comparison(Print.of(view, placing), self._prints[number])
            if GalleryMatch(number, placing, comparison, {}).is_exact:
                found.add(pose // 2)
        return found - {number}

    def _search(self, view: AlignedView) -> list[_Fit]:
        """The best fit first."""
        fits: list[_Fit] = []
        for count, error, tried in SEARCHES:
            guesses = _guesses(count, error)
            scores = view.glances(guesses) @ self._glances.T
            for pose in np.argsort(-scores.max(axis=0))[:tried].tolist():
                guess = _turned(guesses.placings[scores[:, pose].argmax()], pose)
                correlation, placing = self._patterns[pose // 2].align(view, guess, ROUGH)
                fits.append(_Fit(correlation, pose, placing))
            fits.sort(key=lambda fit: -fit.correlation)
            if fits[0].correlation >= FOUND_FROM:
                break
        return fits

    def _weigh(
        self, view: AlignedView, pose: int, placing: Floats, rivals: Iterable[int]
    ) -> tuple[GalleryMatch, list[int]]:
        """The match with one pose, and the poses from the likeliest, as if that one stood up."""
        number = pose // 2
        _, placing = self._patterns[number].align(view, placing, CLOSE)
        comparison = Comparison(Print.of(view, placing), self._prints[number])
        others = {rival ^ (pose % 2) for rival in rivals}.union(self._lookalikes(number))
        leads = {2 * number: 0.0}
        for other in others - {2 * number}:
            leads[other] = comparison.lead_over(self._contrast(number, other)[0])
        ranking = sorted(leads, key=leads.__getitem__)
        by_picture = {other // 2: leads[other] for other in reversed(ranking)}
        return GalleryMatch(number, placing, comparison, by_picture), ranking

    def _find_lookalikes(self, number: int) -> list[int]:
        scores = self._views[number].glances(_guesses(*SEARCHES[0][:2])) @ self._glances.T
        poses = np.argsort(-scores.max(axis=0)).tolist()
        return [pose for pose in poses if pose != 2 * number][:LOOKALIKES]

    def _find_contrast(self, number: int, rival: int) -> tuple[Contrast, Floats]:
        """How a pose differs from a picture, and where that picture lies in the pose's view."""
        view, guesses = self._views[rival // 2], _guesses(*SEARCHES[0][:2])
        scores = view.glances(guesses) @ self._glances[2 * number + rival % 2]
        placing = _turned(guesses.placings[scores.argmax()], rival)
        for cells in (ROUGH, CLOSE):
            _, placing = self._patterns[number].align(view, placing, cells)
        return Contrast(self._prints[number], Print.of(view, placing)), placing


_guesses = cache(Guesses)


def _turned(placing: Floats, pose: int) -> Floats:
    return placing @ HALF_TURN if pose % 2 else placing
