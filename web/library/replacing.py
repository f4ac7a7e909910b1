"""Gives a stored game another log. A log is never rewritten, so the game gets a new id."""

from collections.abc import Callable

from juse.referee import GameLog, JuseError
from juse.referee.core.message import tr
from juse.web.footage.footage import Footage
from juse.web.storage.store import Store

_KEPT = (  # Not for readers
    "title, origin, source, layout, style, started_at, table_id, match, key, seating_id"
)
_HANDED_OVER = ("looks", "look_batches", "close_ups", "stretches", "imported_games")


def replace_game(
    store: Store,
    footage: Footage,
    old: int,
    log: GameLog,
    also: Callable[[int], object] = lambda new: None,
) -> int:
    """All or nothing. It keeps all but what rests on the old log's entries.

    `also` is given the new id, inside the transaction.
    """
    if log.setup is None:
        raise JuseError(tr("what the camera saw cannot be followed as that game"))
    stretches = footage.stretches(old)
    with store.transaction() as sql:
        query = f"INSERT INTO games (kind, {_KEPT}) SELECT ?, {_KEPT} FROM games WHERE id = ?"
        if not (row := sql.execute(f"{query} RETURNING id", (log.setup.game, old)).fetchone()):
            raise JuseError(tr("There is no game {number}.", number=old))
        new = int(row[0])
        store.append(new, log.entries)
        store.set_players(new, log.setup.players)
        for table in _HANDED_OVER:
            sql.execute(f"UPDATE {table} SET game_id = ? WHERE game_id = ?", (new, old))
        also(new)
        footage.copy(stretches, new)
        store.delete_game(old)
    footage.forget(old)
    return new
