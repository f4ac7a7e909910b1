"""Telling what a file is from what is in it, whatever its name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from juse.referee import (
    MAX_RECORD_BYTES,
    GameLog,
    JuseError,
    Record,
    RecordError,
    judge,
    read_record,
)
from juse.referee.core.errors import FileError
from juse.referee.core.message import joined
from juse.referee.messages.wording import describe_dates
from juse.referee.text.header import write_notes
from juse.referee.text.words import Names
from juse.vision.sources.files import open_media
from juse.vision.sources.frames import SourceError
from juse.vision.sources.video import VideoFile
from juse.web.imports.archive import ZIP_MARK
from juse.web.imports.limits import check_length, check_size
from juse.web.library.games import Remark, StoredGame, as_title, stamp
from juse.web.library.manifest import check_count, check_storable
from juse.web.storage.messages import with_parts_changed

# Every video container has zero bytes this near its start. Of text, only UTF-16 and UTF-32 have.
_HEAD_BYTES = 4096
_JSON_START = re.compile(rb'[\xef\xbb\xbf\xfe\xff]*\s*\{\s*"')
_WIDE_TEXT = (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")


class AmbiguousDateError(JuseError):
    """A record's date can mean either of `days`, and the user has not said which."""

    def __init__(self, name: str, dates: tuple[datetime, ...]) -> None:
        super().__init__(joined([name, describe_dates(dates)], ": "))
        self.days = [each.date().isoformat() for each in dates]


def recognise(
    path: Path, name: str, modified: datetime, day: str = ""
) -> StoredGame | VideoFile | None:
    """A typed record's game, a video, or `None` for an exported game. Raises a `JuseError`.

    `day` is the user's answer to an `AmbiguousDateError`.
    """
    with naming(path, name), open_media(path) as file:
        check_size(name, path.stat().st_size)
        content = file.read(MAX_RECORD_BYTES + 1)
        head = content[:_HEAD_BYTES]
        if head.startswith(ZIP_MARK) or _JSON_START.match(head.replace(b"\0", b"")):
            return None
        try:
            record = read_record(content, modified.astimezone())
        except JuseError as no_record:
            try:
                video = VideoFile(path)
            except SourceError:
                if _is_text(head):
                    raise no_record from None
                raise
            check_length(name, video.duration or 0)
            return video
        game = _game_of(record, name, modified)
    dates = [each for each in record.dates if each.date().isoformat() == day] or record.dates
    if len(dates) > 1:
        raise AmbiguousDateError(name, record.dates)
    return replace(game, started_at=stamp(dates[0])) if dates else game


@contextmanager
def naming(path: Path, name: str) -> Iterator[None]:
    """Have any complaint name the file as the user knows it, and not where it is kept."""
    try:
        yield
    except JuseError as error:
        causes = (
            with_parts_changed(line, lambda part: part.replace(str(path), name))
            for line in error.lines
        )
        named = (c if c.startswith(name) else joined([name, c], ": ") for c in causes)
        raise FileError(*named) from None


def title_from(name: str) -> str:
    return as_title(name.rpartition(".")[0] or name)


def _is_text(head: bytes) -> bool:
    """Even text that is damaged, so that the complaint is about the right kind of file."""
    return b"\0" not in head or head.startswith(_WIDE_TEXT) or b"players:" in head.lower()


def _game_of(record: Record, name: str, modified: datetime) -> StoredGame:
    check_count(len(record.events) + 1)  # The deal is an entry too.
    if failure := judge(record).failure:
        raise RecordError(record.lines[failure.at], str(failure.error))
    log = GameLog()
    log.append(record.setup, 0.0)
    entries = [log.append(event, event.time or 0.0).id for event in record.events]
    check_storable(log)
    places: dict[int, int] = {-1: 0, **dict(enumerate(entries))}
    result = write_notes(replace(record, dates=()), Names(record.setup.players))
    return StoredGame(
        log,
        title=as_title(record.title) or title_from(name),
        origin="record",
        source=as_title(name),
        layout="french",
        started_at=stamp(modified),
        remarks=[
            *(Remark(0, line, False) for line in result),
            *(Remark(places.get(each.index), each.text, each.beside) for each in record.comments),
        ],
    )
