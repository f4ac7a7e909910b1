"""From bytes to lines, from a line to words, and from words to players' names."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from ..core.cards import Card, spelled
from ..core.errors import RecordError, UnreadableError, quoted, suggest
from ..core.message import tr
from ..engine.names import composed

MAX_RECORD_BYTES = 8_000_000
MAX_LINES = 200_000
MAX_LINE_LENGTH = 2_000

UNREAD = "?"
KEYWORDS = frozenset(
    {"own", "centre", "center", "new", "pile", "on", "to", "from", "takes", "draws", "turns"}
    | {"shows", "sets", "undo", "penalty", "waive", "skip", "recount", "drawn", "turn", "nobody"}
    | {"top", "discards", "draw", "foul", "middle", "foundation", "and", "&", "somebody"}
    | {"calls", "call", "leaves", "accident"}
)
CENTRE = ("centre", "center", "middle", "foundation", "foundations")

# Windows-1252 reads any other alphabet as words of accented letters alone, which no language has.
_MISREAD_WORD = re.compile(r"(?<![^\s,])[^\0-\x7f]{2,}(?![^\s,])")
_WORD = re.compile(r'"(?:[^"\\]|\\.)*"(?![^\s,;#])|[,;]|#.*|[^\s,;#]+', re.DOTALL)
_PLAIN_NAME = re.compile(r'[^\s,;#:@"]+(?: [^\s,;#:@"]+)*')


class Quoted(str):
    """A word that was in double quotes: a name to the letter, and never a keyword."""

    __slots__ = ()


Words = Sequence[str]


def lines_of(source: str | bytes) -> list[str]:
    if len(source) > MAX_RECORD_BYTES:
        raise UnreadableError(
            tr(
                "a record may have {limit:,} bytes at most, and this has more",
                limit=MAX_RECORD_BYTES,
            )
        )
    text = source if isinstance(source, str) else _decode(source)
    if "\0" in text:
        raise UnreadableError(
            tr("this is not a text file, for it holds NUL characters: save it as text")
        )
    lines = re.split(r"\r*\n|\r", text.replace("\ufeff", "").rstrip("\x1a"), maxsplit=MAX_LINES)
    if len(lines) > MAX_LINES:
        raise UnreadableError(
            tr("a record may have {limit:,} lines at most, and this has more", limit=MAX_LINES)
        )
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE_LENGTH:
            cause = tr(
                "it is over {limit:,} characters long: put one event on each line",
                limit=MAX_LINE_LENGTH,
            )
            raise RecordError(number, cause)
    return lines


def _decode(raw: bytes) -> str:
    """Nothing is guessed: a record has too few accents for that to be safe."""
    with suppress(UnicodeDecodeError):
        return raw.decode(json.detect_encoding(raw))
    text = raw.decode("cp1252", "replace")
    if "\ufffd" in text or _MISREAD_WORD.search(text):
        raise UnreadableError(
            tr("it is cut off, or is not in Unicode or Windows-1252: save it as UTF-8")
        )
    return text


def split(line: str) -> tuple[list[str], str | None]:
    """A line's words, with each comma or semicolon as a word of its own, and its comment."""
    words: list[str] = _WORD.findall(line)
    comment = words.pop()[1:].strip() if words and words[-1][0] == "#" else None
    return [_unquote(word) for word in words] if '"' in line else words, comment


def _unquote(word: str) -> str:
    if len(word) < 2 or not word[0] == word[-1] == '"':
        return word
    try:
        return Quoted(json.loads(word, strict=False))
    except ValueError:
        return Quoted(word[1:-1])


def without_stop(words: Words) -> Words:
    """Less a full stop at the end, unless it belongs to an initial or the like, as in "Bo Jr."."""
    last = words[-1] if words else ""
    if not (keyword(last) or "").endswith("."):
        return words
    follows_a_name = len(words) > 1 and keyword(words[-2]) not in (",", ";", "and", "&")
    is_short_for = "." in last[:-1] or (follows_a_name and last[:-1].isalpha() and len(last) <= 3)
    return words if is_short_for else [*words[:-1], *filter(None, [last[:-1]])]


def at_and(words: Words) -> list[list[str]]:
    """The parts of a list like "Asha, Bimal and Chami"."""
    return items(["," if keyword(word) in ("and", "&") else word for word in words])


def items(words: Words) -> list[list[str]]:
    """The parts of a list that is separated by commas or semicolons."""
    parts: list[list[str]] = [[]]
    for word in words:
        if keyword(word) in (",", ";"):
            parts.append([])
        else:
            parts[-1].append(word)
    return [part for part in parts if part]


@lru_cache(maxsize=1024)
def folded(word: str) -> str:
    """A word without what typing varies: case, width, composition and invisible marks."""
    normal = unicodedata.normalize("NFKC", word).casefold().replace("\u2019", "'")
    return "".join(letter for letter in normal if unicodedata.category(letter) != "Cf")


def keyword(word: str) -> str | None:
    return None if isinstance(word, Quoted) else folded(word)


def is_card(word: str) -> bool:
    return not isinstance(word, Quoted) and (word in (UNREAD, "??") or bool(_spelled(word)))


def card_of(word: str) -> Card | None:
    return None if word in (UNREAD, "??") else _spelled(word) or Card.parse(word)


def _spelled(word: str) -> Card | None:
    return spelled(word) or spelled(folded(word))


def count_of(word: str) -> int:
    if not (word.isdecimal() and len(word) < 10):
        raise UnreadableError(
            tr("{text} is not a number: write it in digits, as in 12", text=quoted(word))
        )
    return int(word)


def in_quotes(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


class Names:
    """The players of one record, as they are typed and as they are written."""

    def __init__(self, players: Sequence[str]) -> None:
        self.players = players
        self._composed = [*map(composed, players)]
        self._seats: dict[tuple[str, ...], list[int]] = {}
        for seat, name in enumerate(players):
            self._seats.setdefault(_key(name.split()), []).append(seat)
        self._lengths = sorted({len(key) for key in self._seats}, reverse=True)
        self.written = [name if self._is_plain(name) else in_quotes(name) for name in players]
        simple = self._lengths == [1] and self.written == list(players)
        self.one_word = {name: seat for seat, name in enumerate(players)} if simple else {}
        """Each name's seat, if every name is one plain word."""

    def _is_plain(self, name: str) -> bool:
        key = _key(words := name.split())
        return (
            bool(_PLAIN_NAME.fullmatch(name))
            and "\ufeff" not in name
            and not name.endswith(".")
            and not any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name)
            and not (KEYWORDS | {",", ";"}).intersection(key)
            and not any(map(is_card, words))
            and len(self._seats[key]) == 1
        )

    def leading(self, words: Words) -> Iterator[tuple[int, Words]]:
        """Each seat whose name `words` begins with, longest first, and the words after it."""
        if words and isinstance(words[0], Quoted):
            if (name := composed(words[0])) in self._composed:
                yield self._composed.index(name), words[1:]
            return
        for length in self._lengths:
            seats = self._seats.get(_key(words[:length]), []) if length <= len(words) else []
            if len(seats) > 1:
                name = composed(" ".join(words[:length]))
                seats = [seat for seat in seats if self._composed[seat] == name]
            for seat in seats:
                yield seat, words[length:]

    def seat(self, words: Words) -> int:
        """The seat that `words` names, and nothing more."""
        for seat, rest in self.leading(words):
            if not rest:
                return seat
        raise self.unknown(words)

    def seats(self, words: Words) -> tuple[int, ...]:
        """The seats of a list of names. One of them may have an "and" of its own."""
        seats: list[int] = []
        for part in items(words):
            whole = [seat for seat, rest in self.leading(part) if not rest]
            seats += whole[:1] or map(self.seat, at_and(part))
        if not seats:
            raise self.unknown(())
        return tuple(seats)

    def unknown(self, words: Words, also: Sequence[str] = ()) -> UnreadableError:
        name = " ".join(words)
        hint = suggest(name, [*self.written, *also])
        if not name:
            return UnreadableError(tr("a player's name is missing: {hint}", hint=hint))
        return UnreadableError(tr("{name} is not a player: {hint}", name=quoted(name), hint=hint))


def _key(words: Words) -> tuple[str, ...]:
    return tuple(folded(word).removesuffix(":").removesuffix(".") for word in words)
