"""`juse players`: list the saved players, and forget one."""

import argparse
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from juse.cli.account import printable
from juse.cli.data_folder import add_data_argument
from juse.cli.stored_games import agrees, stored_games
from juse.referee import JuseError
from juse.referee.core.errors import quoted
from juse.web.club.forgetting import forget
from juse.web.club.roster import find_player, members
from juse.web.serving import LOCK_NAME


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    listing = actions.add_parser("list", help="list the saved players")
    listing.add_argument("--json", action="store_true", help="print the list as JSON")
    add_data_argument(listing)
    listing.set_defaults(act=_list)

    forgetting = actions.add_parser("forget", help="remove a player's name from all that is stored")
    forgetting.add_argument("name", metavar="NAME")
    forgetting.add_argument("--yes", action="store_true", help="do not ask first")
    forgetting.add_argument(
        "--delete-pictures",
        action="store_true",
        help="delete the pictures and video of their games too",
    )
    add_data_argument(forgetting)
    forgetting.set_defaults(act=_forget)


def run(args: argparse.Namespace) -> int:
    status: int = args.act(args)
    return status


def _list(args: argparse.Namespace) -> int:
    with stored_games(args.data, is_only_read=True) as games:
        players = members(games.store)
    names = "\n".join(printable(each["name"]) for each in players)
    print(json.dumps(players, indent=2) if args.json else names or "No players are saved yet.")
    return 0


def _forget(args: argparse.Namespace) -> int:
    with stored_games(args.data) as games:
        if (player := find_player(games.store, args.name)) is None:
            raise JuseError(f"No player is called {quoted(args.name)}: see `juse players list`.")
        name, with_pictures = games.store.player_name(player), args.delete_pictures
        if not args.yes:
            if not agrees(f"Forget {name} for good? The others keep their games and results."):
                print("Nothing was changed.")
                return 1
            with_pictures = with_pictures or agrees("Delete the pictures and video of those games?")
        with _holding_off_a_service(args.data) as is_served:
            left = forget(games, player, with_pictures=with_pictures, is_served=is_served)
    kept = "Any pictures and video of their games are kept."
    print(
        "Forgotten.",
        "The pictures and video of their games are deleted." if with_pictures else kept,
    )
    for thing in left:
        words = f"juse: a deck, a saved game, a video or an open table is still called {thing}."
        print(printable(words), file=sys.stderr)
    return 0


@contextmanager
def _holding_off_a_service(folder: Path) -> Iterator[bool]:
    """Gives whether one is running already."""
    lock = FileLock(folder / LOCK_NAME, blocking=False)
    with suppress(Timeout):
        lock.acquire()
    try:
        yield not lock.is_locked
    finally:
        lock.release()
