"""How much disk the games may take, and what people are told when it runs short."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from juse.referee import JuseError, SetupError
from juse.referee.core.message import tr
from juse.web.footage.index import FootageIndex
from juse.web.storage.store import Store

GIGABYTE = 1_000_000_000
# Four evenings of four hours at the highest rate that is recorded, and many more at a usual one.
DEFAULT_CAP_BYTES = 12 * GIGABYTE
CAP_GIGABYTES = range(1, 10_001)
# The last fifth of the default cap is an evening's notice.
WARNING_SHARE = 0.8
ROOMY_SHARE = 0.7  # Of the cap, down to which the oldest video is deleted if a user agrees.
# Recording stops while the games themselves still have room for many evenings.
RESERVE_BYTES = GIGABYTE // 2


@dataclass(frozen=True)
class Status:
    used_bytes: int
    cap_bytes: int
    free_bytes: int
    oldest_bytes: int
    """How much of the oldest video a user is asked to give up."""
    is_stopped: bool
    """Whether no more video is recorded."""
    warning: str | None


class Allowance:
    """The cap is on video, clips and the database with its looks and pictures."""

    def __init__(self, folder: Path, store: Store, index: FootageIndex) -> None:
        self._folder, self._store, self._index = folder, store, index
        self.failure: str | None = None
        """Why the last write failed, until one succeeds."""

    def set_cap(self, gigabytes: object) -> None:
        if type(gigabytes) is not int or gigabytes not in CAP_GIGABYTES:
            raise SetupError(
                tr("The cap is a whole number of GB, from 1 to {limit}.", limit=CAP_GIGABYTES[-1])
            )
        with self._store.transaction() as sql:
            sql.execute("UPDATE footage_cap SET bytes = ?", [gigabytes * GIGABYTE])

    def has_room(self) -> bool:
        status = self.status()
        return status.free_bytes >= RESERVE_BYTES and status.used_bytes < status.cap_bytes

    def check_cap(self, more_bytes: int = 0) -> None:
        status = self.status()
        if status.used_bytes + more_bytes >= status.cap_bytes:
            raise JuseError(
                tr(
                    "Its video would take the games past their cap of {cap:g} GB. In "
                    "Settings, raise the cap or delete the oldest video, and try again.",
                    cap=status.cap_bytes / GIGABYTE,
                )
            )

    def status(self) -> Status:
        with self._store.transaction() as sql:
            cap = sql.execute("SELECT bytes FROM footage_cap").fetchone()[0] or DEFAULT_CAP_BYTES
        (video, clips), free = self._index.bytes_used(), shutil.disk_usage(self._folder).free
        used = video + clips + self._store.size
        sizes = {"used": used / GIGABYTE, "cap": cap / GIGABYTE}
        failure = tr("the disk is almost full") if free < RESERVE_BYTES else self.failure
        if used >= cap:
            failure = tr("games fill {used:.1f} of their {cap:g} GB", **sizes)
        warning = None
        if failure:
            warning = tr(
                "No video is being recorded, because {cause}. The game goes on.", cause=failure
            )
        elif used >= WARNING_SHARE * cap:
            warning = tr(
                "The games fill {used:.1f} of their {cap:g} GB."
                " Past that, no more video is recorded or imported.",
                **sizes,
            )
        oldest = min(video, max(0, round(used - ROOMY_SHARE * cap)))
        return Status(used, cap, free, oldest, failure is not None, warning)
