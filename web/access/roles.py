"""Who is asking, and how a route or socket event says whom it answers."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeVar

from flask import request

Handler = TypeVar("Handler", bound=Callable[..., object])  # Not for readers

VISITOR_KEY = "juse.visitor"
"""Where a request's scope holds its `Visitor`."""


class Role(StrEnum):
    REFEREE = "referee"
    PLAYER = "player"
    VIEWER = "viewer"
    CAMERA = "camera"
    READER = "reader"
    """Any program on this computer, which may read `/api/v1`. It has no link."""


_ALSO_COUNTS_AS = {
    Role.REFEREE: frozenset(Role),
    Role.PLAYER: frozenset({Role.PLAYER, Role.VIEWER, Role.READER}),
    Role.VIEWER: frozenset({Role.VIEWER, Role.READER}),
    Role.CAMERA: frozenset({Role.CAMERA}),
    Role.READER: frozenset({Role.READER}),
}


@dataclass(frozen=True)
class Visitor:
    """What a join link lets its holder be."""

    role: Role
    table: int | None = None
    """The only table that they may see. `None` is every table."""
    player: int | None = None
    """The id of the player that they are."""
    camera: int | None = None
    """The number of the phone camera that they are."""

    def counts_as(self, role: Role) -> bool:
        """A player may do all that a viewer may, and the referee all that anyone may."""
        return role in _ALSO_COUNTS_AS[self.role]

    def sees(self, table: int | None) -> bool:
        """Whether they may know of that table. `None` stands for what is on no table."""
        return self.counts_as(Role.READER) and self.table in (None, table)


LAPTOP, READER = Visitor(Role.REFEREE), Visitor(Role.READER)


def visitor() -> Visitor:
    """Who sent the request that is being handled."""
    found: Visitor = request.environ["asgi.scope"][VISITOR_KEY]
    return found


def needs(*roles: Role) -> Callable[[Handler], Handler]:
    """Open a route or socket event to any of `roles`. Without it, only the referee is answered.

    It goes below the decorator that registers the handler. A route with a `table_id` in its path
    is also refused to whoever is tied to another table.
    """

    def mark(handler: Handler) -> Handler:
        vars(handler)["needs"] = roles
        return handler

    return mark


def admits(handler: Callable[..., object], who: Visitor) -> bool:
    return any(map(who.counts_as, getattr(handler, "needs", [Role.REFEREE])))
