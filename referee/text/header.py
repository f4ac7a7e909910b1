"""The `key: value` lines that hold a record's setup."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from datetime import datetime
from difflib import get_close_matches
from typing import TypeVar

from ..core.cards import Card
from ..core.errors import JuseError, RecordError, SetupError, UnreadableError, quoted, suggest
from ..core.game import Game
from ..core.message import tr
from ..core.record import Direction, Record, Setup
from ..core.ring import turned
from ..engine.dealing import check_players, game_named, game_of, start
from ..engine.names import composed
from ..games import GAMES
from . import FORMAT
from .dates import read_date, write_date
from .lines import read_snapshot, write_card, write_snapshot
from .words import (
    CENTRE,
    Names,
    Words,
    at_and,
    card_of,
    count_of,
    folded,
    items,
    keyword,
    split,
    without_stop,
)

RESULT_KEYS = ("winner", "loser")
NOTE_KEYS = ("date", "dealer", *RESULT_KEYS)
"""These also head people's notes, so one that makes no sense above the header is a title."""
KEYS = (
    *("format", "title", "game", "players", "centre", "options"),
    *("first", "direction", "jokers", "source", "start"),
    *NOTE_KEYS,
)
_ALIASES = dict.fromkeys(CENTRE, "centre") | {"option": "options", "player": "players"}
_ALIASES |= {"winners": "winner", "losers": "loser"}
_FIELD = re.compile(r"\s*([^\W\d_]+)\s*[:=\uff1a](.*)", re.DOTALL)
_DIRECTIONS = {
    "clockwise": Direction.CLOCKWISE,
    "counter-clockwise": Direction.COUNTER_CLOCKWISE,
    "counterclockwise": Direction.COUNTER_CLOCKWISE,
    "anti-clockwise": Direction.COUNTER_CLOCKWISE,
    "anticlockwise": Direction.COUNTER_CLOCKWISE,
}
T = TypeVar("T")


def field_of(line: str) -> tuple[str, str] | None:
    """The key and the value of a line that has the shape of a header line."""
    match = _FIELD.match(line)
    if not match:
        return None
    key = folded(match[1])
    return _ALIASES.get(key, key), match[2]


def is_misspelt(key: str) -> bool:
    """Whether a line would otherwise pass for a title. A lost `game:` is noticed anyway."""
    return bool(get_close_matches(key, set(KEYS) - {"game", *NOTE_KEYS}, cutoff=0.75))


class Header:
    """Collects the header's lines, which may come in any order."""

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self.errors: list[RecordError] = []
        self.title_lines: list[int] = []
        self.players: tuple[str, ...] = ()
        """Once they are read, even if the rest cannot be."""
        self.fields: dict[str, tuple[int, Words]] = {}
        self.rule_lines: list[str] = []

    def add(self, number: int, key: str, value: str) -> str | None:
        """Take one line, and return its comment."""
        if key == "rule":
            self.rule_lines.append(value)
            return None
        if key not in KEYS:
            raise RecordError(
                number,
                tr("{text} is not a header: {hint}", text=quoted(key), hint=suggest(key, KEYS)),
            )
        if key in self.fields:
            cause = tr(
                "'{key}:' was given on line {number}: keep one of the two",
                key=key,
                number=self.fields[key][0],
            )
            raise RecordError(number, cause)
        words, comment = split(value)
        self.fields[key] = number, words if key == "title" else without_stop(words)
        return comment

    @property
    def first_line(self) -> int:
        """0 until a line has come that can only be a header's."""
        return min((at for key, (at, _) in self.fields.items() if key not in NOTE_KEYS), default=0)

    def give_up_title(self) -> None:
        """A lone line like "Game: the final" was a title."""
        is_lone = self.fields.keys() - NOTE_KEYS == {"game"}
        if is_lone and _slug(self.fields["game"][1]) not in GAMES:
            self.title_lines.append(self.fields.pop("game")[0])

    def names_player(self, word: str) -> bool:
        return "players" in self.fields and word in map(folded, self.fields["players"][1])

    def setup(self, end: int) -> Setup:
        """The setup, once line `end` has ended the header."""
        if "format" in self.fields:
            self._need("format", _check_format)
        if "players" in self.fields:
            self.players = self._need("players", lambda words: _names(words, self._lines))
            dealer = self._read("dealer", Names(self.players).seat, -1)
            self.players = turned(self.players, dealer + 1)
        for key, example in (("game", "juse"), ("players", "Asha, Bimal")):
            if key not in self.fields:
                cause = tr(
                    "the header has no '{key}:' line: add one, as in '{key}: {example}'",
                    key=key,
                    example=example,
                )
                raise RecordError(end, cause)
        rule_file = "\n".join(self.rule_lines)
        game = self._need("game", lambda words: game_named(_slug(words), rule_file))
        players = self._need("players", lambda _: _players(self.players, game))
        names = Names(players)
        setup = Setup(
            game.name,
            players,
            rule_file=game.rule_file,
            centre=self._read("centre", _centre, ()),
            options=self._read("options", lambda words: _options(words, game), frozenset()),
            first=self._read("first", names.seat, None),
            direction=self._read("direction", lambda words: _choice(words, _DIRECTIONS), None),
            start=self._read("start", lambda words: read_snapshot(words, names), None),
            jokers=self._read("jokers", lambda words: count_of(" ".join(words)), 0),
            camera=self._read(
                "source", lambda w: _choice(w, {"camera": True, "typed": False}), False
            ),
        )
        try:
            start(setup)
        except SetupError as error:
            raise RecordError(self.fields[error.field][0], str(error)) from None
        centre_line, centre_words = self.fields.get("centre", (end, []))
        if game.dealt_to_centre(len(players)) and not (centre_words or "start" in self.fields):
            cause = tr(
                "{game} deals to the centre: list those cards on a 'centre:' line", game=game.title
            )
            raise RecordError(centre_line, cause)
        return setup

    def notes(
        self, written: datetime
    ) -> tuple[tuple[datetime, ...], tuple[int, ...], tuple[int, ...]]:
        """The meanings of the date, the winners and the losers."""
        seats = Names(self.players).seats
        dates: tuple[datetime, ...]
        dates = self._read("date", lambda words: read_date(" ".join(words), written), ())
        return dates, self._read("winner", seats, ()), self._read("loser", seats, ())

    def _need(self, key: str, read: Callable[[Words], T]) -> T:
        number, words = self.fields[key]
        try:
            return read(words)
        except JuseError as error:
            raise RecordError(number, str(error)) from None

    def _read(self, key: str, read: Callable[[Words], T], default: T) -> T:
        """A line that cannot be read goes among the errors. A note may be left blank."""
        number, words = self.fields.get(key, (0, ()))
        try:
            return self._need(key, read) if words or (number and key not in NOTE_KEYS) else default
        except RecordError as error:
            if key in NOTE_KEYS and number < self.first_line:
                self.title_lines.append(number)
            else:
                self.errors.append(error)
            return default


def _slug(words: Words) -> str:
    return re.sub(
        r"[_\u2010-\u2015]", "-", "-".join(folded(w) for part in items(words) for w in part)
    )


def _choice(words: Words, choices: dict[str, T]) -> T:
    if (word := _slug(words)) not in choices:
        raise UnreadableError(
            tr("{text} is not understood: {hint}", text=quoted(word), hint=suggest(word, choices))
        )
    return choices[word]


def _check_format(words: Words) -> None:
    if (version := count_of(" ".join(words))) != FORMAT:
        raise UnreadableError(
            tr(
                "this Juse reads format {readable}, not {version}: update Juse",
                readable=FORMAT,
                version=version,
            )
        )


def _names(words: Words, lines: list[str]) -> tuple[str, ...]:
    """A name like "Mum and Dad" is one player only where a move begins with it."""
    parts: list[list[str]] = []
    for part in items(words):
        each = at_and(part)
        moves = re.compile(
            rf"\W*{re.escape(' '.join(part))}:? (?!call|win|lose|and )", re.IGNORECASE
        )
        parts += [part] if each[1:] and any(map(moves.match, lines)) else each
    if len(parts) == 1 and len(words) > 1:
        raise UnreadableError(tr("put commas between the players' names"))
    for part in parts:
        if [keyword(word) for word in part] in (["own"], ["centre"], ["center"], ["new", "pile"]):
            raise UnreadableError(
                tr("{text} names a pile: put it in double quotes", text=quoted(" ".join(part)))
            )
    players = tuple(" ".join(part) for part in parts)
    if not players:
        raise UnreadableError(tr("name the players, with commas between"))
    return players


def _players(players: tuple[str, ...], game: Game) -> tuple[str, ...]:
    check_players(game, len(players))
    start(game.setup(map(composed, players)))
    return players


def _centre(words: Words) -> tuple[Card | None, ...]:
    if _slug(words) in ("unknown", "none"):
        return ()
    return tuple(card_of(word) for part in at_and(words) for word in part)


def _options(words: Words, game: Game) -> frozenset[str]:
    options: set[str] = set()
    for part in items(words):
        each = {_slug([word]) for word in part}
        options |= each if each <= game.options.keys() else {_slug(part)}
    return frozenset(options - {"none"})


def write_notes(record: Record, names: Names) -> Iterator[str]:
    if record.dates:
        yield f"date: {write_date(record.dates)}"
    for key, seats in (("winner", record.winners), ("loser", record.losers)):
        if seats:
            yield f"{key}: {', '.join(names.written[seat] for seat in seats)}"


def write_header(setup: Setup, names: Names) -> Iterator[str]:
    yield f"format: {FORMAT}"
    yield f"game: {setup.game}"
    yield f"players: {', '.join(names.written)}"
    if setup.centre or game_of(setup).dealt_to_centre(len(setup.players)):
        yield f"centre: {' '.join(map(write_card, setup.centre)) or 'unknown'}"
    if setup.options:
        yield f"options: {', '.join(sorted(setup.options))}"
    if setup.first is not None:
        yield f"first: {names.written[setup.first]}"
    if setup.direction:
        yield f"direction: {setup.direction}"
    if setup.jokers:
        yield f"jokers: {setup.jokers}"
    if setup.camera:
        yield "source: camera"
    if setup.start:
        yield f"start: {write_snapshot(setup.start, names)}"
    yield from (f"rule: {line}" for line in setup.rule_file.splitlines())
