"""The saved players."""

import unicodedata
from collections.abc import Iterable
from itertools import count

from juse.referee import JuseError
from juse.referee.core.errors import quoted
from juse.referee.core.message import joined, tr
from juse.referee.engine.names import checked_text, is_stand_in
from juse.web.library.games import NoGameError
from juse.web.shapes.club import MemberJson
from juse.web.storage.anonymous import anonymous, is_anonymous
from juse.web.storage.database import folded
from juse.web.storage.store import Store


def everyone(store: Store) -> dict[int, str]:
    """Names by id, in the order of the alphabet, with those who have been forgotten."""
    with store.transaction() as sql:
        rows = sql.execute("SELECT id, name, folded_name FROM players").fetchall()
    rows.sort(key=lambda row: unicodedata.normalize("NFKD", row[2]))  # É goes with E.
    return {player: name for player, name, _ in rows if not is_stand_in(name)}


def members(store: Store) -> list[MemberJson]:
    named = everyone(store).items()
    return [{"id": player, "name": name} for player, name in named if not is_anonymous(name)]


def check_exist(store: Store, *players: int) -> None:
    if unknown := {*players} - everyone(store).keys():
        raise NoGameError(tr("There is no player {number}.", number=min(unknown)))


def name_of(store: Store, player: int) -> str:
    check_exist(store, player)
    return store.player_name(player)


def find_player(store: Store, name: str) -> int | None:
    query = "SELECT id FROM players WHERE folded_name = ?"
    with store.transaction() as sql:
        row = sql.execute(query, [folded(checked_text(name))]).fetchone()
    return row[0] if row else None


def enrol(store: Store, names: Iterable[str]) -> list[str]:
    """All or none. Returns those who were on the roster already."""
    known = []
    with store.transaction():
        for name in map(checked_name, names):
            if find_player(store, name):
                known.append(name)
            store.player_id(name)
    return known


def checked_name(typed: str) -> str:
    try:
        name = checked_text(typed)
    except JuseError as error:
        raise JuseError(joined([quoted(typed), str(error)], ": ")) from None
    if not name:
        raise JuseError(tr("A player needs a name."))
    if is_stand_in(name) or is_anonymous(name):
        raise JuseError(
            tr("Juse keeps {name} for a player with no name. Choose another.", name=quoted(name))
        )
    return name


def anonymous_name(store: Store) -> str:
    """One that nobody has."""
    return next(name for name in map(anonymous, count(1)) if not find_player(store, name))
