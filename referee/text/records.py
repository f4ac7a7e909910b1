"""A whole record: title, header, events and comments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NoReturn

from ..core.errors import RecordError, UnreadableError
from ..core.events import Accident, Event, Undo
from ..core.message import tr
from ..core.record import Comment, Record
from .header import (
    KEYS,
    NOTE_KEYS,
    RESULT_KEYS,
    Header,
    field_of,
    is_misspelt,
    write_header,
    write_notes,
)
from .lines import RULINGS, write_event
from .prose import is_taken_back, read_events
from .words import MAX_LINES, Names, Words, folded, in_quotes, items, lines_of, split

MAX_ERRORS = 200
"""With more unreadable lines than this, a file is hardly a record, and reading stops."""

_RESULT = re.compile(r"([^#]+) (win|lose)s?[.!]*\s*(?:#.*)?", re.IGNORECASE)


def read_record(source: str | bytes, written: datetime | None = None) -> Record:
    """Read a record's text, or a file's bytes in any usual encoding.

    A date that has no year is the last such day up to `written`, or up to now.

    Raises `RecordError` for the unreadable lines, and `UnreadableError` for what is no record at
    all. Whether the events are possible is for `judge` to say.
    """
    lines = lines_of(source)
    comments: list[Comment] = []
    header, end = _read_top(lines, comments)
    try:
        setup = header.setup(min(end + 1, len(lines)))
    except RecordError as error:
        header.errors.append(error)
        if not header.players:
            _refuse(header.errors)
    events, numbers = _read_moves(lines, end, header, comments)
    dates, winners, losers = header.notes(written or datetime.now())
    if header.errors:
        _refuse(header.errors)
    title = [lines[number - 1].strip() for number in sorted(header.title_lines)]
    if "title" in header.fields:
        title.append(_title_of(header.fields["title"][1]))
    return Record(setup, events, "\n".join(title), tuple(comments), numbers, dates, winners, losers)


def _refuse(errors: list[RecordError]) -> NoReturn:
    first, *later = sorted(errors, key=lambda error: error.line)
    raise RecordError(first.line, first.cause, tuple(later))


def _note_error(header: Header, number: int, cause: str) -> None:
    header.errors.append(RecordError(number, cause))
    if len(header.errors) >= MAX_ERRORS:
        _refuse(
            [*header.errors, RecordError(number, tr("reading stops here: fix the lines above"))]
        )


def _add(header: Header, number: int, key: str, value: str) -> str | None:
    try:
        return header.add(number, key, value)
    except RecordError as error:
        _note_error(header, number, error.cause)
        return None


def _read_top(lines: list[str], comments: list[Comment]) -> tuple[Header, int]:
    """Read the title and the header. The number is of the lines that they take up."""
    header, end = Header(lines), 0
    remarks: dict[int, str] = {}
    for number, line in enumerate(lines, start=1):
        words, comment = split(line)
        key, value = field_of(line) or ("", "")
        if key == "game":
            header.give_up_title()
        label = folded(words[0]).removesuffix(":") if key else ""
        begins_event = (
            key in ("", *RULINGS) or header.names_player(key) or header.names_player(label)
        )
        is_key = key in KEYS and not (begins_event and (key != label or key in NOTE_KEYS))
        if is_key or (not begins_event and (header.first_line or is_misspelt(key))):
            comment, end = _add(header, number, key, value), number
        elif items(words):
            if header.first_line:
                break
            header.title_lines.append(number)
            comment = None
        if comment is not None:
            remarks[number] = comment
    if not (header.first_line or header.errors):
        raise UnreadableError(
            tr("this is not a game record: it should begin with 'game: juse' or so")
        )
    comments += [Comment(-1, text) for number, text in remarks.items() if number <= end]
    return header, end


def _read_moves(
    lines: list[str], end: int, header: Header, comments: list[Comment]
) -> tuple[tuple[Event, ...], tuple[int, ...]]:
    """The events below the header, and the line of each. The result may be given among them."""
    names, before = Names(header.players), list[str]()
    events: list[Event] = []
    numbers: list[int] = []
    for number, line in enumerate(lines[end:], start=end + 1):
        words, comment = split(line)
        if comment is not None:
            comments.append(Comment(len(events), comment, beside=bool(words)))
        if not words:
            continue
        try:
            if words[-1] == "back)" and is_taken_back(before):
                raise UnreadableError(
                    tr("write 'undo' at the point where each card was taken back")
                )
            read = read_events(words, names)
            if is_taken_back(before) and isinstance(read[0], Undo | Accident):
                del events[-1], numbers[-1]  # This is the taking back that the mark stood for.
            events += read
        except UnreadableError as error:
            key, value = field_of(line) or ("", "")
            if result := not key and _RESULT.fullmatch(line):
                key, value = "winner" if result[2].lower() == "win" else "loser", result[1]
            if key in ("date", *RESULT_KEYS):
                _add(header, number, key, value)
            else:
                late = tr("a header line belongs above the first move: move it up")
                _note_error(header, number, late if key in KEYS else str(error))
        numbers += [number] * (len(events) - len(numbers))
        before = words
        if len(events) > MAX_LINES:
            raise UnreadableError(
                tr("a record may have {limit:,} events at most, and this has more", limit=MAX_LINES)
            )
    return tuple(events), tuple(numbers)


def _title_of(words: Words) -> str:
    """A comma is a word of its own unless it was in quotes, and goes back without a space."""
    return "".join(word if word == "," else f" {word}" for word in words).removeprefix(" ")


def write_record(record: Record) -> str:
    """The text that `read_record` turns back into `record`."""
    return "".join(f"{line}\n" for _, line in _layout(record))


def line_numbers(record: Record) -> tuple[int, ...]:
    """The line of each event: where it was read, or else where it would be written."""
    if len(record.lines) == len(record.events):
        return record.lines
    return tuple(n for n, (is_event, _) in enumerate(_layout(record), start=1) if is_event)


def _layout(record: Record) -> Iterator[tuple[bool, str]]:
    names = Names(record.setup.players)
    above: dict[int, list[tuple[bool, str]]] = {}
    beside: dict[int, str] = {}
    for comment in record.comments:
        text = " ".join(["#", *comment.text.splitlines()])
        if comment.beside:
            beside[comment.index] = f"  {text}"
        else:
            above.setdefault(comment.index, []).append((False, text))

    yield from above.get(-1, ())
    if record.title:
        yield False, f"title: {in_quotes(record.title)}"
    yield from ((False, line) for line in write_header(record.setup, names))
    yield from ((False, line) for line in write_notes(record, names))
    yield False, ""
    for index, event in enumerate(record.events):
        yield from above.get(index, ())
        try:
            yield True, write_event(event, names) + beside.get(index, "")
        except IndexError:  # A camera's record can hold an event that the referee has ignored.
            yield True, "# An event that names a seat with no player."  # Not for readers
    yield from above.get(len(record.events), ())
