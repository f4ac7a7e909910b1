"""Words for a user: an English string that remembers its template and parts, to be translated.

A message stays one only while it is whole. Slicing it, or gluing it into a longer string, gives
plain English, so make it a part of another message instead.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

CAPITAL = "capital"
"""The format of a part that opens a sentence."""


class Message(str):
    """With no parts it is left unformatted, for `format` to fill in later."""

    template: str
    parts: Mapping[str, Any]
    plural: str
    """The template for a `count` other than 1, if it has one."""
    context: str
    """What tells it from another message with the same English."""

    def __new__(
        cls, template: str, parts: Mapping[str, Any], plural: str = "", context: str = ""
    ) -> Message:
        english = plural if plural and parts["count"] != 1 else template
        self = super().__new__(cls, english.format_map(parts) if parts else english)
        self.template, self.parts, self.plural, self.context = template, parts, plural, context
        return self

    def format(self, **parts: Any) -> Message:  # type: ignore[override]
        return Message(self.template, parts, self.plural, self.context)

    def __str__(self) -> str:
        """So that the text of an error is still a message."""
        return self

    def __format__(self, spec: str) -> str:
        return self[:1].upper() + self[1:] if spec == CAPITAL else super().__format__(spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return Message, (self.template, self.parts, self.plural, self.context)

    def to_json(self) -> list[Any]:
        """For a cache, or for another process. A part that JSON lacks becomes plain text."""
        parts = {name: _part_to_json(part) for name, part in self.parts.items()}
        return [self.template, parts, self.plural, self.context]

    @staticmethod
    def from_json(stored: list[Any]) -> Message:
        template, parts, plural, context = stored
        parts = {k: Message.from_json(v) if isinstance(v, list) else v for k, v in parts.items()}
        return Message(template, parts, plural, context)


def tr(template: str, /, **parts: Any) -> Message:
    return Message(template, parts)


def trn(singular: str, plural: str, count: int, /, **parts: Any) -> Message:
    """`count` is also a part."""
    return Message(singular, {"count": count, **parts}, plural)


def trp(context: str, template: str, /, **parts: Any) -> Message:
    return Message(template, parts, context=context)


def sentence(clause: Message) -> Message:
    """A cause that elsewhere follows a colon, standing alone."""
    return Message(f"{{clause:{CAPITAL}}}.", {"clause": clause})


def joined(items: Iterable[object], between: str = " ") -> Message:
    """Whole sentences or labels, one after another. Empty ones are left out."""
    parts = {f"item{n}": item for n, item in enumerate(items) if item}
    return Message(between.join(f"{{{name}}}" for name in parts), parts)


def all_of(items: Iterable[object]) -> Message:
    """As in "Asha, Bimal and Chami"."""
    return _listed(tr("{others} and {last}"), list(items))


def one_of(items: Iterable[object]) -> Message:
    return _listed(tr("{others} or {last}"), list(items))


def with_commas(items: Iterable[object]) -> Message:
    parts = {f"item{n}": item for n, item in enumerate(items)}
    comma = trp("between the items of a list", ", ")
    return Message("{comma}".join(f"{{{name}}}" for name in parts), parts | {"comma": comma})


def _listed(ending: Message, items: list[object]) -> Message:
    if len(items) < 2:
        return with_commas(items)
    return ending.format(others=with_commas(items[:-1]), last=items[-1])


def _part_to_json(part: object) -> object:
    if isinstance(part, Message):
        return part.to_json()
    return part if isinstance(part, int | float) else str(part)
