"""How much disk the footage may take, and what people are told when it runs short."""

import shutil
import time
from dataclasses import dataclass
from pathlib import Path

from juse.referee import SetupError
from juse.web.footage.index import FootageIndex
from juse.web.storage.store import Store

GIGABYTE = 1_000_000_000
# Four evenings of four hours at the highest rate that is recorded, and many more at a usual one.
DEFAULT_CAP_BYTES = 12 * GIGABYTE
CAP_GIGABYTES = range(1, 10_001)
# The last fifth of the default cap is an evening's notice.
WARNING_SHARE = 0.8
# However fast the cap is passed, as by an import, there is this long to read the warning and act.
NOTICE_SECONDS = 15 * 60
# Recording stops while the games themselves still have room for many evenings.
RESERVE_BYTES = GIGABYTE // 2


@dataclass(frozen=True)
class Status:
    used_bytes: int
    cap_bytes: int
    free_bytes: int
    is_stopped: bool
    """Whether the disk takes no more video."""
    warning: str | None


class Allowance:
    def __init__(self, folder: Path, store: Store, index: FootageIndex) -> None:
        self._folder, self._store, self._index = folder, store, index
        self.failure: str | None = None
        """Why the last write failed, until one succeeds."""

    def set_cap(self, gigabytes: object) -> None:
        if type(gigabytes) is not int or gigabytes not in CAP_GIGABYTES:
            raise SetupError(f"The cap is a whole number of GB, from 1 to {CAP_GIGABYTES[-1]}.")
        with self._store.transaction() as sql:
            sql.execute(
                "UPDATE footage_cap SET bytes = ?, warned_at = NULL", [gigabytes * GIGABYTE]
            )

    def has_room(self) -> bool:
        return self._free_bytes() >= RESERVE_BYTES

    def status(self) -> Status:
        used, cap, free = self._index.bytes_used(), self._cap()[0], self._free_bytes()
        failure = "the disk is almost full" if free < RESERVE_BYTES else self.failure
        warning = None
        if failure:
            warning = f"No video is being recorded, because {failure}. The game goes on."
        elif used >= WARNING_SHARE * cap:
            warning = (
                f"Video fills {used / GIGABYTE:.1f} of its {cap / GIGABYTE:.0f} GB. Past that,"
                " the oldest is deleted. Games and the clips of calls stay."
            )
        return Status(used, cap, free, failure is not None, warning)

    def must_shed(self) -> bool:
        """Whether footage is over its cap, and the warning has stood for long enough."""
        used, (cap, warned_at) = self._index.bytes_used(), self._cap()
        is_near = used >= WARNING_SHARE * cap
        if is_near == (warned_at is None):
            warned_at = time.time() if is_near else None
            with self._store.transaction() as sql:
                sql.execute("UPDATE footage_cap SET warned_at = ?", [warned_at])
        return used > cap and warned_at is not None and time.time() >= warned_at + NOTICE_SECONDS

    def _cap(self) -> tuple[int, float | None]:
        with self._store.transaction() as sql:
            cap, warned_at = sql.execute("SELECT bytes, warned_at FROM footage_cap").fetchone()
        return cap or DEFAULT_CAP_BYTES, warned_at

    def _free_bytes(self) -> int:
        return shutil.disk_usage(self._folder).free
