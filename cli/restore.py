"""`juse restore`: add what a backup has, and is not here yet."""

import argparse
from pathlib import Path

from juse.cli.data_folder import add_data_argument
from juse.cli.stored_games import stored_games
from juse.vision.sources.files import open_media
from juse.web.backups.restoring import restore
from juse.web.imports.file_kinds import naming
from juse.web.imports.leftovers import importing_into
from juse.web.storage.database import explained


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="made by `juse backup`, or Settings"
    )
    add_data_argument(parser)


def run(args: argparse.Namespace) -> int:
    open_media(args.file).close()
    with (
        stored_games(args.data) as games,
        explained(games.store.path),
        importing_into(args.data) as scratch,
        naming(args.file, args.file.name),
    ):
        restored = restore(games, args.file, scratch)
    print("Restored. Games added: {added}. Games that were here: {known}.".format(**restored))
    return 0
