"""The weights under which the right answers are likeliest, without going far from their priors."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[Any]

REPEATS = 3.0  # moments at which one and the same doubt is noted, on average
STEPS = 400


def fit_acts(old: Vector, priors: Vector, choices: Sequence[Vector]) -> Vector:
    """Makes the truest hypotheses likelier. Costs are taken to be linear near the old weights."""
    rows, sizes = np.concatenate(choices), [len(choice) for choice in choices]
    is_true, costs, slopes = rows[:, 0], rows[:, 1], np.ascontiguousarray(rows[:, 2:])
    starts = np.cumsum([0, *sizes[:-1]])

    def shares(masses: Vector) -> Vector:
        return masses / np.repeat(np.add.reduceat(masses, starts), sizes)

    def gradient(new: Vector) -> Vector:
        masses = np.exp(-(costs + slopes @ (new - old).astype("f")).clip(-40, 40))
        return (shares(masses * is_true) - shares(masses)) @ slopes / REPEATS

    return _descend(priors, gradient, spread=0.1 + 0.25 * priors, least=0)


def fit_calls(priors: Vector, is_factor: Vector, fouls: Sequence[Vector]) -> Vector:
    """Makes a foul's stated chance the share of such fouls that were made."""
    rows = np.concatenate(fouls).astype(float)
    counts = np.concatenate([np.full(len(foul), 1 / len(foul)) for foul in fouls])
    was_made, doubts, factors = rows[:, 0], rows[:, 1:] * ~is_factor, rows[:, 1:] * is_factor

    def gradient(new: Vector) -> Vector:
        terms = doubts * np.exp(-new) * np.exp(factors @ new)[:, None]
        against = terms.sum(axis=1)
        pulls = counts * ((1 - was_made) / against - 1 / (1 + against))
        return pulls @ terms - (pulls * against) @ factors

    return _descend(priors, gradient, spread=np.full_like(priors, 1.5), least=-np.inf)


def _descend(
    priors: Vector, gradient: Callable[[Vector], Vector], spread: Vector, least: float
) -> Vector:
    """Resilient steps, which grow while a weight's gradient keeps its sign."""
    new, steps, last = priors.copy(), spread / 50, np.zeros_like(priors)
    for _ in range(STEPS):
        signs = np.sign(gradient(new) + (new - priors) / spread**2)
        steps = np.minimum(steps * np.where(signs * last < 0, 0.5, 1.1), spread / 10)
        new, last = np.maximum(new - signs * steps, least), signs
    return new
