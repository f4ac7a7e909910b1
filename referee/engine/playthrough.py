"""What each event of a record did, in order."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..core.errors import ImpossibleError
from ..core.position import Position
from ..core.record import Record
from .dealing import start
from .steps import Step, step


class Playthrough(NamedTuple):
    record: Record
    deal: Position
    steps: list[Step]
    error: ImpossibleError | None = None
    """Why the event after the last step cannot have happened."""


@contextmanager
def without_collecting() -> Iterator[None]:
    """Positions form no cycles, and the collector would walk their growing history many times."""
    if not gc.isenabled():  # Another thread may be about to enable it, and that must stand.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@without_collecting()
def play_through(record: Record, earlier: Playthrough | None = None) -> Playthrough:
    """The steps of `earlier` serve for as long as its record has the very same events."""
    steps: list[Step] = []
    if earlier and earlier.record.setup == record.setup:
        deal = earlier.deal
        for known, old, new in zip(
            earlier.steps, earlier.record.events, record.events, strict=False
        ):
            if old is not new:
                break
            steps.append(known)
    else:
        deal = start(record.setup)
    for event in record.events[len(steps) :]:
        try:
            steps.append(step(steps[-1].position if steps else deal, event))
        except ImpossibleError as error:
            return Playthrough(record, deal, steps, error.with_traceback(None))
    return Playthrough(record, deal, steps)
