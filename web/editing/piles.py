"""A pile, as a user points at it."""

from typing import NamedTuple

from juse.referee import Card, Centre, DiscardPile, NewPile, Target, UnreadableError
from juse.referee.core.message import tr
from juse.web.shapes.common import PileJson


class PileRef(NamedTuple):
    role: str
    seat: int = 0
    top: Card | None = None

    @staticmethod
    def of(tapped: PileJson) -> "PileRef":
        top, seat = tapped.get("top"), tapped.get("seat")
        pile = PileRef(tapped["role"], top=None if top is None else Card.parse(top))
        if pile.is_shared:
            return pile
        if seat is None:
            raise UnreadableError(tr("the request lacks a usable seat"))
        return pile._replace(seat=seat)

    @property
    def is_shared(self) -> bool:
        return self.role in ("centre", "new")

    @property
    def target(self) -> Target:
        """Where a card goes that is put on it."""
        if self.is_shared:
            return Centre(self.top) if self.role == "centre" else NewPile()
        return DiscardPile(self.seat)
