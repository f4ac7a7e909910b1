"""Reads the body of a request, and names what is wrong with it."""

from enum import StrEnum
from typing import NamedTuple, TypeVar

from flask import request

from juse.referee import Card, Centre, DiscardPile, NewPile, Target, UnreadableError

T = TypeVar("T")
Choice = TypeVar("Choice", bound=StrEnum)

_ROLES = ("draw", "discard", "held", "centre", "new")
_LARGEST = 2**31  # No count, id or time comes near it, and SQLite takes it.


class Pile(NamedTuple):
    """As `static/scripts/position.js` reports a tap."""

    role: str
    seat: int = 0
    top: Card | None = None

    @property
    def is_shared(self) -> bool:
        return self.role in ("centre", "new")

    @property
    def target(self) -> Target:
        """Where a card goes that is put on it."""
        if self.is_shared:
            return Centre(self.top) if self.role == "centre" else NewPile()
        return DiscardPile(self.seat)


class Fields:
    """Every method raises `UnreadableError`."""

    def __init__(self, body: object) -> None:
        self._body = body if isinstance(body, dict) else {}

    def get(self, name: str, kind: type[T]) -> T:
        value = self._body.get(name)
        if kind is float and type(value) is int and abs(value) < _LARGEST:
            value = float(value)
        is_sane = not isinstance(value, int | float) or abs(value) < _LARGEST
        if type(value) is not kind or not is_sane:
            raise UnreadableError(f"the request lacks a usable {name}")
        return value

    def maybe(self, name: str, kind: type[T]) -> T | None:
        return None if self._body.get(name) is None else self.get(name, kind)

    def texts(self, name: str) -> tuple[str, ...]:
        listed = self.get(name, list)
        if not all(isinstance(each, str) for each in listed):
            raise UnreadableError(f"the request's {name} must be a list of texts")
        return tuple(listed)

    def choice(self, name: str, choices: type[Choice]) -> Choice:
        if (text := self._body.get(name)) not in list(choices):
            raise UnreadableError(f"the request's {name} must be one of: {', '.join(choices)}")
        return choices(str(text))

    def card(self, name: str) -> Card:
        return Card.parse(self.get(name, str))

    def maybe_card(self, name: str) -> Card | None:
        return None if self._body.get(name) is None else self.card(name)

    def pile(self, name: str) -> Pile:
        fields = Fields(self.get(name, dict))
        pile = Pile(fields.get("role", str), top=fields.maybe_card("top"))
        if pile.role not in _ROLES:
            raise UnreadableError(f"a pile is one of {', '.join(_ROLES)}")
        return pile if pile.is_shared else pile._replace(seat=fields.get("seat", int))


def sent() -> Fields:
    """The JSON of the request that is being handled."""
    return Fields(request.get_json())
