"""Keeping a message, so that each viewer still reads it in their own language."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from juse.referee.core.message import Message

_NUMBER = re.compile(r"[1-9][0-9]{0,8}")

StoredMessage = str | list[Any]
"""Plain text is said as it is."""


def stored(text: str) -> StoredMessage:
    return text.to_json() if isinstance(text, Message) else text


def message_in(kept: StoredMessage) -> str:
    return kept if isinstance(kept, str) else Message.from_json(kept)


def in_english(text: str) -> str:
    """A plain `str`, which is all that msgspec encodes."""
    return str.__str__(text)


def recognised(english: str, *templates: Message) -> str:
    """For text that exports keep in English: the message of the first template that it fits."""
    for template in templates:
        pattern = re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+)", re.escape(template))
        if found := re.fullmatch(pattern, english):
            parts = found.groupdict().items()
            return template.format(**{k: int(v) if _NUMBER.fullmatch(v) else v for k, v in parts})
    return english


def with_parts_changed(text: str, change: Callable[[str], str]) -> str:
    """In a message, only the names and other texts that were filled in."""
    if not isinstance(text, Message):
        return change(text)
    return text.format(
        **{
            name: with_parts_changed(str(part), change) if isinstance(part, str | Path) else part
            for name, part in text.parts.items()
        }
    )
