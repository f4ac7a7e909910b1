"""The sources that set-up offers. Pages know each by an id, and never learn its address."""

import hmac
import re
import secrets
import shutil
from collections.abc import Iterable
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from threading import RLock
from typing import IO, NamedTuple
from urllib.parse import quote

from juse.referee.core.message import Message, tr
from juse.vision.private_files import erase_folder
from juse.vision.sources.camera import camera_address
from juse.vision.sources.frames import SourceError
from juse.vision.sources.video import VideoFile
from juse.vision.sources.webcams import Webcam, list_webcams
from juse.web.cameras.connections import PHONE_PREFIX, phone_named
from juse.web.cameras.feeds import is_file, source_name
from juse.web.live.table import LiveTable
from juse.web.live.table_registry import TableRegistry
from juse.web.storage.preferences import Preferences

FORMAT = 1
MAX_REMEMBERED = 24  # A camera and a spare for each table of a club.
MAX_ADDRESS_CHARACTERS = 2000
DEMO = Path(__file__).parent.parent / "demo" / "demo.mp4"
_KEY = "cameras"


class SourceKind(StrEnum):
    WEBCAM = "webcam"
    PHONE = "phone"
    STREAM = "stream"
    VIDEO = "video"


class ListedSource(NamedTuple):
    id: str
    source: str
    kind: SourceKind
    name: str
    is_remembered: bool


class SourceList:
    """For any thread. Whatever is wrong with a source raises `SourceError`."""

    def __init__(self, folder: Path, preferences: Preferences, tables: TableRegistry) -> None:
        self._copies, self._preferences, self._tables = folder / "sources", preferences, tables
        self._lock = RLock()
        self._webcams: list[Webcam] = []
        stored = preferences.get(_KEY, {})
        self._salt: str = stored.get("salt") or secrets.token_hex(16)
        self._remembered: list[str] = stored.get("sources", [])
        if not stored:  # Ids are remembered, so they must be the same in the next run.
            self._store(())

    def look_for_webcams(self) -> None:
        self._webcams = list_webcams()

    def choices(self) -> list[ListedSource]:
        in_use = (table.settings.source for table in self._tables)
        sources = [*(each.source for each in self._webcams), *self._remembered, *in_use, str(DEMO)]
        return [self.choice_of(source) for source in dict.fromkeys(sources) if source]

    def get(self, choice_id: str) -> ListedSource:
        for choice in self.choices():
            if choice.id == choice_id:
                return choice
        raise SourceError(tr("That camera is no longer listed. Choose another."))

    def choice_of(self, source: str) -> ListedSource:
        # Keyed, so that an id gives no way to test guesses at a password.
        digest = hmac.digest(self._salt.encode(), source.encode(errors="replace"), "sha256")
        names = {str(DEMO): tr("Demo video")} | {each.source: each.name for each in self._webcams}
        name = names.get(source) or source_name(source)
        return ListedSource(
            digest[:8].hex(), source, _kind_of(source), name, source in self._remembered
        )

    def table_using(self, source: str) -> LiveTable | None:
        """A live camera shows one table, though any number can play a video."""
        using = (table for table in self._tables if table.settings.source == source)
        return None if _kind_of(source) is SourceKind.VIDEO else next(using, None)

    def add_address(self, typed: str, user: str = "", password: str = "") -> ListedSource:
        """A stream's address, or the path of a video on this computer."""
        source = typed.strip().strip('"')  # Windows' "Copy as path" adds the quotes.
        if len(source + user + password) > MAX_ADDRESS_CHARACTERS:
            raise SourceError(
                tr("An address has at most {limit:,} characters.", limit=MAX_ADDRESS_CHARACTERS)
            )
        if not source or not (source + user + password).isprintable():
            raise SourceError(tr("Give the address on one line, as in rtsp://192.168.1.20/stream."))
        if is_file(source):
            if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", source) and not Path(source).exists():
                raise SourceError(tr("Begin a stream's address with rtsp:// or http://."))
            source = str(VideoFile(source).path.absolute())
        elif "://" in source:
            source = str(camera_address(source))
            source = _with_login(source, user, password) if user or password else source
            with self._lock:  # A corrected password takes the place of the wrong one.
                anonymous = _with_login(source)
                self._store(each for each in self._remembered if _with_login(each) != anonymous)
        return self._remember(source)

    def add_video(self, name: str, content: IO[bytes]) -> ListedSource:
        """Keep a copy of a file, since a browser does not tell where it lies."""
        stem = re.sub(r"[^\w .-]", "_", name)[-60:].strip(" .") or "video"
        copy = self._copies / secrets.token_hex(8) / stem
        try:
            copy.parent.mkdir(parents=True)
            with copy.open("xb") as file:
                shutil.copyfileobj(content, file)
            VideoFile(copy).check_whole()
            return self._remember(str(copy))
        except BaseException as error:
            erase_folder(copy.parent)
            if isinstance(error, SourceError) and isinstance(cause := str(error), Message):
                raise SourceError(cause.format(**{**cause.parts, "path": stem})) from None
            if isinstance(error, OSError):
                raise SourceError(
                    tr("{path} cannot be copied: {reason}.", path=stem, reason=error.strerror)
                ) from None
            raise

    def add_phone(self) -> ListedSource:
        """The first phone that no table has."""
        sources = (f"{PHONE_PREFIX}{number}" for number in range(1, MAX_REMEMBERED + 1))
        return self._remember(next(each for each in sources if not self.table_using(each)))

    def forget(self, choice_id: str) -> None:
        source = self.get(choice_id).source
        if any(table.settings.source == source for table in self._tables):
            raise SourceError(tr("A table is using it. Close that table first."))
        with self._lock:
            self._store(each for each in self._remembered if each != source)
        if Path(source).parent.parent == self._copies:
            erase_folder(Path(source).parent)

    def _remember(self, source: str) -> ListedSource:
        with self._lock:
            if source not in self._remembered:
                if len(self._remembered) >= MAX_REMEMBERED:
                    raise SourceError(
                        tr("At most {limit} sources are kept. Forget one.", limit=MAX_REMEMBERED)
                    )
                self._store([*self._remembered, source])
        return self.choice_of(source)

    def _store(self, sources: Iterable[str]) -> None:
        kept = list(sources)
        stored = {"format": FORMAT, "salt": self._salt, "sources": kept}
        self._preferences.set(_KEY, stored, is_secret=True)
        self._remembered = kept


def _kind_of(source: str) -> SourceKind:
    with suppress(SourceError):
        if phone_named(source):
            return SourceKind.PHONE
        if is_file(source):
            return SourceKind.VIDEO
    return SourceKind.STREAM if "://" in source else SourceKind.WEBCAM


def _with_login(url: str, user: str = "", password: str = "") -> str:
    scheme, _, rest = url.partition("://")
    host, slash, path = rest.partition("/")
    login = f"{quote(user, safe='')}:{quote(password, safe='')}"
    return f"{scheme}://{login}@{host.rpartition('@')[2]}{slash}{path}"
