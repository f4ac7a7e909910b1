"""Forgetting a player. Their seat in each game stays, with no name, so that the others' do."""

import json
from collections.abc import Iterator
from pathlib import Path

from juse.referee.core.message import tr
from juse.vision.decks.store import DeckStore
from juse.web.club.renaming import Renaming, check_no_table_has, games_naming, respell
from juse.web.club.roster import anonymous_name, everyone, name_of
from juse.web.imports.job import State
from juse.web.library.games import BusyError, Games
from juse.web.storage.messages import message_in
from juse.web.storage.preferences import Preferences
from juse.web.storage.saved_games import SavedGames
from juse.web.storage.store import Store


def forget(games: Games, player: int, *, with_pictures: bool, is_served: bool = True) -> list[str]:
    """Returns the decks, saved rules, videos and open tables that are called after them.

    `is_served` is whether a service is running on the folder.
    """
    store = games.store
    name, anonymous = name_of(store, player), anonymous_name(store)
    theirs = games_naming(store, name)
    games.check_not_being_saved(theirs if with_pictures else ())
    renaming = Renaming({name: anonymous}, everyone(store).values())
    left = [*filter(renaming.is_in, _named_things(store, store.path.parent))]
    with store.erasing() as sql:
        if is_served:
            check_no_table_has(store, player)
        for job in jobs_naming(store, player):
            sql.execute("DELETE FROM jobs WHERE id = ?", [job])
        respell(store, player, anonymous, is_everywhere=True)
        for table in ("links", "practice_games", "attempts", "attendance"):
            sql.execute(f"DELETE FROM {table} WHERE player_id = ?", [player])
    for game in theirs if with_pictures else ():
        games.delete_pictures(game)
    store.rebuild()
    return left


def jobs_naming(store: Store, player: int) -> list[int]:
    """The finished imports that have the name. Raises `BusyError` for one that is not finished."""
    name, found = name_of(store, player), []
    renaming = Renaming({name: ""}, everyone(store).values())
    with store.transaction() as sql:
        rows = sql.execute("SELECT id, json FROM jobs").fetchall()
    for number, job in ((number, json.loads(text)) for number, text in rows):
        if any(
            map(
                renaming.is_in,
                [job["name"], message_in(job["message"]), *job["terms"].get("names", ())],
            )
        ):
            if job["state"] != State.DONE:
                raise BusyError(
                    tr(
                        "The import of {name} has that name."
                        " Under Games, let it finish or remove it.",
                        name=job["name"],
                    )
                )
            found.append(number)
    return found


def _named_things(store: Store, folder: Path) -> Iterator[str]:
    yield from (deck.name for deck in DeckStore(folder).listings())
    yield from (game.title for game in SavedGames(folder).all().values() if game.rule_file)
    sources = Preferences(store).get("cameras", {}).get("sources", [])
    yield from (source for source in sources if "://" not in source)
    with store.transaction() as sql:
        rows = sql.execute("SELECT json_extract(settings, '$.title') FROM tables WHERE is_open")
        yield from [title for (title,) in rows]
