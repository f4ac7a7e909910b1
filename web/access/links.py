"""Join links: each is a secret that stands for a role."""

import hashlib
import secrets
import time
from collections.abc import Collection, Iterator, Mapping
from dataclasses import astuple, dataclass, replace
from threading import Lock

from juse.referee import SetupError
from juse.web.access.roles import Role, Visitor
from juse.web.storage.store import Store

# 128 bits cannot be guessed, and still make a QR code that scans from across a table.
SECRET_BYTES = 16
LINK_KEY = "juse.link"
"""Where a request's scope holds its `Link`. The laptop has none."""
JOIN_PATH = "/join/"
# A television has no camera, so a viewer's link also has a short form, typed with a remote control.
# Of 23 ** 8, a device that guesses as fast as it may for that long hits one in 60 million.
_CODE_LETTERS, _CODE_LENGTH = "abcdefghjkmnpqrstuvwxyz", 8
CODE_SECONDS = 600
EVENING_SECONDS = 12 * 3600


@dataclass(frozen=True)
class Link:
    id: int
    secret: str
    holder: Visitor
    expires_at: float | None
    """Unix time. `None` is for a lasting one."""

    @property
    def has_expired(self) -> bool:
        return self.expires_at is not None and self.expires_at < time.time()

    @property
    def path(self) -> str:
        return JOIN_PATH + self.secret

    @property
    def landing(self) -> str:
        """The page that it leads to."""
        if self.holder.role is Role.CAMERA:
            return "/camera"
        return "/" if self.holder.table is None else f"/tables/{self.holder.table}"


class Links:
    """They are stored, and also held in memory, since every request looks one up."""

    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, Lock()
        self.used: set[int] = set()
        """The ids of those that a device has used since the service started."""
        self._codes: dict[bytes, tuple[str, Link, float]] = {}
        with store.transaction() as sql:
            rows = sql.execute(
                "SELECT id, secret, expires_at, role, table_id, player_id, camera FROM links"
            )
            self._by_digest = {
                _digest(secret): Link(number, secret, Visitor(Role(role), *ties), expires_at)
                for number, secret, expires_at, role, *ties in rows
            }

    def __iter__(self) -> Iterator[Link]:
        return (link for link in list(self._by_digest.values()) if not link.has_expired)

    def find(self, secret: str) -> Link | None:
        link = self._by_digest.get(_digest(secret))
        return None if link is None or link.has_expired else link

    def find_by_code(self, code: str) -> Link | None:
        known = self._codes.get(_digest(code.lower()))
        return self.find(known[1].secret) if known and time.monotonic() < known[2] else None

    def short_path(self, link: Link) -> str | None:
        """A path that leads to a viewer's link for `CODE_SECONDS` from now."""
        if link.holder.role is not Role.VIEWER:
            return None
        with self._lock:
            now = time.monotonic()
            self._codes = {key: each for key, each in self._codes.items() if now < each[2]}
            code = next((each[0] for each in self._codes.values() if each[1].id == link.id), None)
            code = code or "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
            self._codes[_digest(code)] = code, link, now + CODE_SECONDS
        return JOIN_PATH + code

    def issue(self, holder: Visitor, *, is_lasting: bool | None = None) -> Link:
        """The same link each time, for the evening from now, until it ends. Raises `SetupError`.

        One that was made lasting stays so, unless `is_lasting` says otherwise.
        """
        _check(holder)
        with self._lock:
            known = next((link for link in self if link.holder == holder), None)
            if is_lasting is None:
                is_lasting = known is not None and known.expires_at is None
            secret = known.secret if known else secrets.token_urlsafe(SECRET_BYTES)
            expires_at = None if is_lasting else time.time() + EVENING_SECONDS
            with self._store.transaction() as sql:
                sql.execute("DELETE FROM links WHERE expires_at < ?", [time.time()])
                [number] = sql.execute(
                    "INSERT INTO links (secret, expires_at, role, table_id, player_id, camera)"
                    " VALUES (?, ?, ?, ?, ?, ?)"
                    " ON CONFLICT (secret) DO UPDATE SET expires_at = ?2 RETURNING id",
                    (secret, expires_at, *astuple(holder)),
                ).fetchone()
            link = self._by_digest[_digest(secret)] = Link(number, secret, holder, expires_at)
            return link

    def follow_renaming(self, table: int, new_names: Mapping[str, str]) -> None:
        """The links of a table's players stay with them under their new names."""
        with self._store.transaction() as sql:
            id_of = self._store.player_id
            for link in (link for link in self if link.holder.table == table):
                for old, new in new_names.items():
                    if link.holder.player == id_of(old):
                        holder = replace(link.holder, player=id_of(new))
                        query = "UPDATE links SET player_id = ? WHERE id = ?"
                        sql.execute(query, (holder.player, link.id))
                        self._by_digest[_digest(link.secret)] = replace(link, holder=holder)

    def follow_players(self, table: int, players: Collection[int]) -> None:
        """The links of players who have moved to this table go with them."""
        with self._store.transaction() as sql:
            for link in (link for link in self if link.holder.player in players):
                sql.execute("UPDATE links SET table_id = ? WHERE id = ?", (table, link.id))
                holder = replace(link.holder, table=table)
                self._by_digest[_digest(link.secret)] = replace(link, holder=holder)

    def revoke(self, link: Link) -> None:
        with self._lock:
            with self._store.erasing() as sql:
                sql.execute("DELETE FROM links WHERE id = ?", [link.id])
            self._by_digest.pop(_digest(link.secret), None)


def _digest(secret: str) -> bytes:
    """Looked up by this, the time that a guess takes says nothing of how near it was."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def _check(holder: Visitor) -> None:  # Not for readers
    ties = tuple(tie is not None for tie in (holder.table, holder.player, holder.camera))
    fitting, rule = {
        Role.REFEREE: ([(False, False, False)], "has no table, player or camera"),
        Role.PLAYER: ([(True, True, False)], "needs a table and a player"),
        Role.VIEWER: ([(False, False, False), (True, False, False)], "may have only a table"),
        Role.CAMERA: ([(False, False, True)], "needs only the camera's number"),
        Role.READER: ([], "is a viewer's"),
    }[holder.role]
    if ties not in fitting:
        raise SetupError(f"A {holder.role}'s link {rule}.")
