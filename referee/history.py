"""What a position remembers, so that moves can be taken back."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .events import Penalty, Recount, SetAside
from .fouls import Move
from .position import Position

Lasting = Penalty | Recount | SetAside
"""The events that taking a move back does not reverse."""


class Frame(NamedTuple):
    """A card that was lifted or placed. The frame before it is `before.history`."""

    before: Position
    move: Move
    at: int
    """The index of the move's last event. Its first is `before.index`."""
    drew: bool
    """The card left the draw pile within this frame."""
    since: tuple[Lasting, ...] = ()


def frames(history: Frame | None) -> Iterator[Frame]:
    """The moves that can be taken back, newest first."""
    while history:
        yield history
        history = history.before.history
