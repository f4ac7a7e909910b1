"""Reads the JSON of a request, and names what is wrong with it."""

from typing import Annotated, TypeVar

import msgspec
from flask import abort, request
from typing_extensions import TypeForm

from juse.referee import Card, UnreadableError
from juse.referee.core.message import tr
from juse.web.editing.piles import PileRef
from juse.web.shapes.common import PileJson

T = TypeVar("T")

Whole = Annotated[int, msgspec.Meta(gt=-(2**31), lt=2**31)]
"""No count or id comes near these bounds, and SQLite takes them."""


class Body:
    """Every method raises `UnreadableError`."""

    def __init__(self, content: object) -> None:
        self._fields = checked(content, dict[str, object], "body")

    def get(self, name: str, kind: TypeForm[T]) -> T:
        return checked(self._fields.get(name), kind, name)

    def whole(self, kind: TypeForm[T]) -> T:
        return checked(self._fields, kind, "body")

    def card(self, name: str) -> Card:
        return Card.parse(self.get(name, str))

    def maybe_card(self, name: str) -> Card | None:
        return None if self._fields.get(name) is None else self.card(name)

    def pile(self, name: str) -> PileRef:
        return PileRef.of(self.get(name, PileJson))


def sent() -> Body:
    """That of the request which is being handled."""
    if not request.is_json:
        abort(415)
    return Body(decoded(request.get_data()))


def decoded(text: bytes | str) -> object:
    try:
        return msgspec.json.decode(text)
    except (ValueError, RecursionError):
        abort(400)


def checked(value: object, kind: TypeForm[T], name: str) -> T:
    try:
        result: T = msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise UnreadableError(
            tr("the request lacks a usable {name}: {reason}", name=name, reason=str(error)[:200])
        ) from None
    return result
