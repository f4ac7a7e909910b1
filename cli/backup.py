"""`juse backup`: save everything but passwords, keys and links in one file."""

import argparse
from datetime import datetime
from pathlib import Path

from juse.cli.account import printable
from juse.cli.data_folder import add_data_argument
from juse.cli.stored_games import stored_games, write_new_file
from juse.referee import JuseError
from juse.web.backups.contents import backup_name
from juse.web.backups.writing import backup_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a new file, or a folder")
    parser.add_argument("--no-video", action="store_true", help="leave the recorded video out")
    add_data_argument(parser)


def run(args: argparse.Namespace) -> int:
    if not args.data.is_dir():
        raise JuseError(f"There is nothing to back up in {args.data}.")
    path = args.file / backup_name(datetime.now()) if args.file.is_dir() else args.file
    with stored_games(args.data, is_only_read=True) as games:
        write_new_file(path, backup_of(games, args.data, video=not args.no_video))
    print(printable(str(path)))
    return 0
