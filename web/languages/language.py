"""Says messages in one language."""

import gettext
from collections.abc import Iterator
from datetime import date, datetime
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter
from typing import Any
from unicodedata import bidirectional

from babel import dates, numbers
from babel.messages import Catalog
from babel.messages.pofile import read_po

from juse.referee import Card
from juse.referee.core.message import CAPITAL, Message, trp

FOLDER = Path(__file__).parent
ENGLISH = "en"
_DIGITS = trp("the digits from zero to nine", "0123456789")
_FIRST_STRONG_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


class Language:
    """What its catalogue lacks is said in English."""

    def __init__(self, catalogue: Catalog) -> None:
        assert catalogue.locale
        self.catalogue, self.locale = catalogue, catalogue.locale
        self._is_english = self.locale.language == ENGLISH
        self._is_right_to_left = self.locale.text_direction == "rtl"
        self.plural_form = gettext.c2py(catalogue.plural_expr)
        symbols = "".join(
            symbol(self.locale, numbering_system="default")
            for symbol in (numbers.get_decimal_symbol, numbers.get_group_symbol)
        )
        self._numerals = str.maketrans(f"{_DIGITS}.,", self._template(_DIGITS) + symbols)

    def say(self, text: str) -> str:
        return "".join(map(str, self.pieces(text))) if isinstance(text, Message) else text

    def pieces(self, message: Message) -> Iterator[str | Card]:
        """Its cards are left for a page to draw."""
        if not message.parts:
            yield self._template(message)
            return
        for words, name, spec, _ in _parsed(self._template(message)):
            yield words
            if name is None:
                continue
            if isinstance(part := message.parts[name], Message):
                pieces = filter(None, self.pieces(part))
                if spec == CAPITAL:
                    first = next(pieces)
                    yield first[:1].upper() + first[1:] if isinstance(first, str) else first
                yield from pieces
            else:
                yield part if isinstance(part, Card) else self._written(part, spec or "")

    def _template(self, message: Message) -> str:
        english = message.template
        if message.plural and message.parts["count"] != 1:
            english = message.plural
        if self._is_english:
            return english
        found = self.catalogue.get(message.template, message.context or None)
        if not (message.template and found and found.string) or found.fuzzy:
            return english
        if isinstance(found.string, str):
            return found.string
        return found.string[self.plural_form(message.parts["count"])] or english

    def _written(self, part: Any, spec: str) -> str:
        text = format(part, spec)
        if isinstance(part, int | float):
            return text.translate(self._numerals)
        if isinstance(part, date) and not self._is_english:
            write = dates.format_datetime if isinstance(part, datetime) else dates.format_date
            return write(part, locale=self.locale)
        if self._is_right_to_left or not {"R", "AL"}.isdisjoint(map(bidirectional, text)):
            return _FIRST_STRONG_ISOLATE + text + _END_ISOLATE
        return text


@lru_cache(maxsize=1024)
def _parsed(template: str) -> tuple[tuple[str, str | None, str | None, str | None], ...]:
    return tuple(Formatter().parse(template))


def language_codes() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))]


@cache
def language_named(code: str) -> Language:
    if code == ENGLISH:
        return Language(Catalog(ENGLISH))
    with (FOLDER / f"{code}.po").open("rb") as file:
        return Language(read_po(file))
