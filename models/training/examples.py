"""The examples that training draws on. Those that the network gets wrong come up most often."""

import mmap
import multiprocessing
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle
from typing import Any

import numpy as np
from numpy.typing import NDArray

from juse.datasets.shapes import Rng

Arrays = dict[str, NDArray[Any]]
"""One example, or a batch of them. Every example's arrays have the same shapes."""

EASY = 0.3  # how often an example with no error is drawn, against one that is wholly wrong
WEAR = 0.85  # what each use leaves of that, so that a wrong label is not learned by heart


class Examples:
    """A fixed number of places, in memory that the processes which fill them share."""

    def __init__(self, sample: Arrays, capacity: int) -> None:
        self.capacity = capacity
        self._arrays = {name: _shared(capacity, np.asarray(part)) for name, part in sample.items()}
        self._errors, self._freshness = (_shared(capacity, np.zeros(())) for _ in range(2))

    def put(self, place: int, example: Arrays) -> None:
        self._freshness[place] = 0
        for name, part in example.items():
            self._arrays[name][place] = part
        self._errors[place] = self._freshness[place] = 1

    def draw(self, rng: Rng, count: int) -> tuple[NDArray[Any], Arrays]:
        """A batch, and the places that it is from."""
        chances = (EASY + (1 - EASY) * self._errors) * self._freshness
        places = rng.choice(self.capacity, count, p=chances / chances.sum())
        self._freshness[places] *= WEAR
        return places, {name: whole.take(places, axis=0) for name, whole in self._arrays.items()}

    def note_errors(self, places: NDArray[Any], errors: NDArray[Any]) -> None:
        self._errors[places] = errors.clip(0, 1)

    @contextmanager
    def filled_by(self, makers: list[Callable[[], Arrays]], at_least: int) -> Iterator[None]:
        """Run each maker over and over in a process of its own. It needs `fork`, unlike Windows."""

        def fill(number: int) -> None:
            for place in cycle(range(number, self.capacity, len(makers))):
                self.put(place, makers[number]())

        workers = [
            multiprocessing.get_context("fork").Process(target=fill, args=[number], daemon=True)
            for number in range(len(makers))
        ]
        for worker in workers:
            worker.start()
        while workers and np.count_nonzero(self._freshness) < at_least:
            if not all(worker.is_alive() for worker in workers):
                raise ValueError("a process that makes examples has failed")
            time.sleep(0.1)
        try:
            yield
        finally:
            for worker in workers:
                worker.terminate()


def _shared(count: int, sample: NDArray[Any]) -> NDArray[Any]:
    memory = mmap.mmap(-1, count * sample.nbytes)
    return np.frombuffer(memory, sample.dtype).reshape(count, *sample.shape)
