"""The referee's values as JSON: a dataclass is an object with its `type`, and a card its code.

msgspec checks the JSON. It tells the members of a union apart only if they are its own structs,
and the public values are dataclasses, so each is read through a struct of the same shape.
"""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, Union, get_args, get_origin, get_type_hints

import msgspec

from ..core.cards import Card
from ..core.errors import UnreadableError
from ..core.message import tr

Finite = Annotated[float, msgspec.Meta(ge=-1e15, le=1e15)]
_PLAIN = {NoneType, bool, int, float}  # Most values are, so they are asked after first.


class _Struct(msgspec.Struct, tag=True, forbid_unknown_fields=True):
    stands_for: ClassVar[type]


class _CardCode:
    def __init__(self, code: object) -> None:
        self.card = Card.parse(msgspec.convert(code, str))


def encode(value: Any) -> Any:
    if type(value) in _PLAIN:
        return value
    if isinstance(value, Card | str):
        return str(value)
    if isinstance(value, tuple | frozenset):
        return [*map(encode, value if isinstance(value, tuple) else sorted(value))]
    if is_dataclass(value):
        parts = {part.name: encode(getattr(value, part.name)) for part in fields(value)}
        return {"type": type(value).__name__, **parts}
    return value


def decode(stored: object, kind: Any) -> Any:
    """Raises `UnreadableError`."""
    try:
        read = msgspec.convert(stored, _shape_of(kind), dec_hook=lambda _, code: _CardCode(code))
    except msgspec.ValidationError as error:
        raise UnreadableError(
            tr("a stored entry is damaged: {cause}", cause=str(error)[:200])
        ) from None
    return _value_of(read)


@cache
def _shape_of(kind: Any) -> Any:
    if origin := get_origin(kind):
        return (Union if origin is UnionType else origin)[tuple(map(_shape_of, get_args(kind)))]
    if not (isinstance(kind, type) and is_dataclass(kind)):
        return {Card: _CardCode, float: Finite}.get(kind, kind)
    hints = get_type_hints(kind)
    parts: list[Any] = [
        (each.name, _shape_of(hints[each.name]), *[each.default] * (each.default is not MISSING))
        for each in fields(kind)
    ]
    return msgspec.defstruct(
        kind.__name__, parts, bases=(_Struct,), namespace={"stands_for": kind}, kw_only=True
    )


def _value_of(read: Any) -> Any:
    if type(read) in _PLAIN:
        return read
    if isinstance(read, _Struct):
        parts = {name: _value_of(part) for name, part in msgspec.structs.asdict(read).items()}
        return read.stands_for(**parts)
    if isinstance(read, tuple):
        return tuple(map(_value_of, read))
    return read.card if isinstance(read, _CardCode) else read
