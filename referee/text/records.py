"""A whole record: title, header, events and comments."""

from __future__ import annotations

from collections.abc import Iterator

from ..core.errors import RecordError, UnreadableError
from ..core.events import Event
from ..core.record import Comment, Record
from .header import KEYS, Header, field_of, is_misspelt, write_header
from .lines import RULINGS, read_event, write_event
from .words import Names, Words, in_quotes, items, lines_of, split


def read_record(source: str | bytes) -> Record:
    """Read a record's text, or a file's bytes in any usual encoding.

    Raises `RecordError` for an unreadable line, and `UnreadableError` for what is no record at
    all. Whether the events are possible is for `judge` to say.
    """
    lines = lines_of(source)
    comments: list[Comment] = []
    header, title, end = _read_top(lines, comments)
    setup = header.setup(min(end + 1, len(lines)))
    names = Names(setup.players)
    events: list[Event] = []
    numbers: list[int] = []
    for number, line in enumerate(lines[end:], start=end + 1):
        words, comment = split(line)
        if comment is not None:
            comments.append(Comment(len(events), comment, beside=bool(words)))
        if not words:
            continue
        try:
            events.append(read_event(words, names))
        except UnreadableError as error:
            late = (field := field_of(line)) and field[0] in KEYS
            cause = "a header line belongs above the first move: move it up" if late else str(error)
            raise RecordError(number, cause) from None
        numbers.append(number)
    return Record(setup, tuple(events), title, tuple(comments), tuple(numbers))


def _read_top(lines: list[str], comments: list[Comment]) -> tuple[Header, str, int]:
    """Read the title and the header. The number is of the lines that they take up."""
    header, title, end = Header(), list[str](), 0
    remarks: dict[int, str] = {}
    for number, line in enumerate(lines, start=1):
        words, comment = split(line)
        key, value = field_of(line) or ("", "")
        if key == "game" and (title_line := header.give_up_title()):
            title.append(lines[title_line - 1].strip())
        begins_event = key in ("", *RULINGS) or header.names_player(key)
        if key in KEYS or (not begins_event and (header.fields or is_misspelt(key))):
            comment, end = header.add(number, key, value), number
        elif items(words):
            if header.fields:
                break
            title.append(line.strip())
            comment = None
        if comment is not None:
            remarks[number] = comment
    if not header.fields:
        raise UnreadableError("this is not a game record: it should begin with 'game: juse' or so")
    comments += [Comment(-1, text) for number, text in remarks.items() if number <= end]
    if "title" in header.fields:
        title.append(_title_of(header.fields["title"][1]))
    return header, "\n".join(title), end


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
    yield False, ""
    for index, event in enumerate(record.events):
        yield from above.get(index, ())
        try:
            yield True, write_event(event, names) + beside.get(index, "")
        except IndexError:  # A camera's record can hold an event that the referee has ignored.
            yield True, "# An event that names a seat with no player."
    yield from above.get(len(record.events), ())
