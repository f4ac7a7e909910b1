"""`juse games`: list, export, import and delete stored games."""

import argparse
import json
import os
import sys
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from pathlib import Path

from juse.cli.account import printable
from juse.cli.data_folder import add_data_argument
from juse.cli.game_choice import GAME_HELP, chosen_game
from juse.cli.languages import add_language_argument, say
from juse.cli.progress import analysing
from juse.cli.reading import weights_of
from juse.cli.stored_games import agrees, day, stored_games, write_new_file
from juse.cli.video_terms import add_video_arguments, terms_and_deck
from juse.referee import GAMES, JuseError
from juse.referee.core.message import joined, tr, with_commas
from juse.vision.sources.files import open_media
from juse.vision.sources.video import VideoFile
from juse.web.exports.archive import archive_of
from juse.web.exports.formats import FORMATS, exported, file_name
from juse.web.imports.archive import unpack
from juse.web.imports.file_kinds import naming, recognise
from juse.web.imports.game_folder import Stored, store_game, store_game_folder
from juse.web.imports.job_queue import new_video_number
from juse.web.imports.leftovers import importing_into
from juse.web.imports.video import VideoImport
from juse.web.languages.language import ENGLISH
from juse.web.library.games import Games, StoredGame
from juse.web.library.search import Query, find, listed
from juse.web.shapes.library import ListingJson
from juse.web.storage.database import explained
from juse.web.views.misfits import misfit_json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    listing = actions.add_parser("list", help="list stored games, the newest first")
    listing.add_argument("words", nargs="*", metavar="WORD", help="part of a name or a title")
    listing.add_argument("--player", metavar="NAME", help="only that player's games")
    listing.add_argument("--game", help=GAME_HELP)
    listing.add_argument("--since", type=day, metavar="DATE", help="as in 2025-03-31")
    listing.add_argument("--until", type=day, metavar="DATE", help="that day is included")
    listing.add_argument("--json", action="store_true", help="print the list as JSON")
    add_language_argument(listing)
    add_data_argument(listing)
    listing.set_defaults(act=_list)

    export = actions.add_parser("export", help="save a game as a file")
    export.add_argument("id", type=_game_id, metavar="ID", help="its number in the list")
    export.add_argument(
        "--format",
        choices=FORMATS,
        help="juse is the whole game with its video (default: the suffix of --out, or else txt)",
    )
    export.add_argument(
        "--out",
        metavar="FILE",
        help="a new file, or a folder (default: standard output)",
    )
    export.add_argument(
        "--no-pictures", action="store_true", help="leave video and pictures out of an archive"
    )
    add_language_argument(export)
    add_data_argument(export)
    export.set_defaults(act=_export)

    take = actions.add_parser("import", help="store a video, a typed record or an exported game")
    take.add_argument("files", nargs="+", type=Path, metavar="FILE")
    add_video_arguments(take)
    take.set_defaults(act=_import)

    delete = actions.add_parser("delete", help="delete games, with their pictures and video")
    delete.add_argument("ids", nargs="+", type=_game_id, metavar="ID", help="as in the list")
    delete.add_argument("--yes", action="store_true", help="do not ask first")
    add_data_argument(delete)
    delete.set_defaults(act=_delete)


def run(args: argparse.Namespace) -> int:
    with stored_games(args.data, is_only_read=args.act in (_list, _export)) as games:
        status: int = args.act(games, args)
    return status


def _list(games: Games, args: argparse.Namespace) -> int:
    before = args.until and args.until + timedelta(days=1)
    kind = args.game and chosen_game(args).name
    search = Query(" ".join(args.words), kind, args.since, before, player=args.player)
    found, _ = find(games, search, most=sys.maxsize)
    if args.json:
        print(json.dumps([listed(row) for row in found], indent=2))
    elif found:
        print(*(_line(row, args.language) for row in found), sep="\n")
    elif search == Query():
        print(say(tr("No games are stored yet."), args.language))
    else:
        print(say(tr("No stored game matches."), args.language))
    return 0


def _line(row: ListingJson, language: str | None) -> str:
    game, began = listed(row), datetime.fromisoformat(row["started_at"]).astimezone()
    title = GAMES[name].title if (name := game["game"]) in GAMES else name
    parts = [f"{game['id']:4}", f"{began:%Y-%m-%d %H:%M}", f"{say(title, language):12}"]
    if game["moves"] is not None:
        counts = tr("{moves:4} moves {fouls:2} fouls", moves=game["moves"], fouls=game["fouls"])
        parts += [counts, with_commas(game["players"])]
    result = game["impossible"]["words"] if game["impossible"] else game["result"]
    parts += [tr("Being played.") if game["live"] else result or tr("Not finished.")]
    parts += [f"({say(game['title'], language)})"] if game["title"] else []
    return printable(say(joined(parts, "  "), language))


def _export(games: Games, args: argparse.Namespace) -> int:
    game, out = games.open(args.id), Path(args.out) if args.out else None
    is_folder = out is not None and (args.out.endswith(("/", os.sep)) or out.is_dir())
    suffix = args.format or (out.suffix[1:].lower() if out and not is_folder else "txt")
    if suffix not in FORMATS:
        raise JuseError(f"{out} does not say which format: add --format {' or '.join(FORMATS)}")
    if args.no_pictures and suffix != "juse":
        raise JuseError("--no-pictures is for an archive: add --format juse")
    if args.no_pictures:
        pieces: Iterable[bytes] = archive_of(games, game, pictures=False)
    else:
        pieces = exported(games, game, suffix, args.language or ENGLISH)
    if out is not None:
        print(write_new_file(out / file_name(game, suffix) if is_folder else out, pieces))
    elif suffix == "juse" and sys.stdout.isatty():
        raise JuseError("an archive is no text: name a file with --out")
    else:
        sys.stdout.buffer.writelines(pieces)
    return 0


def _delete(games: Games, args: argparse.Namespace) -> int:
    """All are checked before any is deleted."""
    for game in [games.open(each) for each in dict.fromkeys(args.ids)]:
        if args.yes or agrees(f"Delete game {game.id} ({game.name}) for good, with its video?"):
            games.delete(game.id)
            print(f"Game {game.id} is deleted.")
    return 0


def _import(games: Games, args: argparse.Namespace) -> int:
    """A bad file does not hold up those after it."""
    status = 0
    for path in args.files:
        try:
            for game, is_new in _games_in(games, path, args):
                fate = f"stored as game {game}" if is_new else f"it is here already, as game {game}"
                print(printable(f"{path}: {fate}"), flush=True)
                if misfit := misfit_json(games.store.log(game)):
                    remedy = f"Nothing is called: open game {game} under Games to put it right."
                    print("juse:", misfit["words"], remedy, file=sys.stderr)
        except JuseError as error:
            for line in error.lines:
                print(printable(f"juse: {line}"), file=sys.stderr)
            status = 1
    return status


def _games_in(games: Games, path: Path, args: argparse.Namespace) -> Iterator[Stored]:
    open_media(path).close()
    modified = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
    found = recognise(path, path.name, modified)
    with explained(games.store.path), importing_into(args.data) as scratch:
        if isinstance(found, StoredGame):
            yield Stored(store_game(games, found), is_new=True)
        elif found:
            yield from _analysed(games, found, modified, scratch, args)
        else:
            with naming(path, path.name):
                unpack(path, scratch)
                game = store_game_folder(games, scratch)
            yield game


def _analysed(
    games: Games, video: VideoFile, modified: datetime, scratch: Path, args: argparse.Namespace
) -> Iterator[Stored]:
    games.footage.check_cap()
    (terms, deck), number = terms_and_deck(args), new_video_number(games)
    with analysing(video, deck, weights_of(args)) as analysis:
        for folder in VideoImport(analysis, video.path.name, modified, scratch).game_folders(terms):
            yield store_game_folder(games, folder, number)


def _game_id(text: str) -> int:
    if not (text.isdecimal() and len(text) < 19):
        raise argparse.ArgumentTypeError("give a game's number, as `juse games list` shows it")
    return int(text)
