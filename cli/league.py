"""`juse league`: everyone's games, wins, fouls and rating."""

import argparse
import json
import sys

from juse.cli.account import printable
from juse.cli.data_folder import add_data_argument
from juse.cli.game_choice import GAME_HELP, chosen_game
from juse.cli.languages import add_language_argument, say
from juse.cli.stored_games import day, stored_games
from juse.referee.core.message import tr
from juse.web.club.league import league
from juse.web.club.results import Scope
from juse.web.club.sheets import league_csv
from juse.web.library.games import stamp
from juse.web.shapes.club import LeagueRowJson

_HEADS = (tr("Rating"), tr("Played"), tr("Won"), tr("Fouls/100"), tr("Player"))
_LEAST_WIDTHS = (6, 7, 5, 10)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", help=GAME_HELP)
    parser.add_argument("--since", type=day, metavar="DATE", help="as in 2025-03-31")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the league as JSON")
    form.add_argument("--csv", action="store_true", help="print it for a spreadsheet")
    add_language_argument(parser)
    add_data_argument(parser)


def run(args: argparse.Namespace) -> int:
    with stored_games(args.data, is_only_read=True) as games:
        rows = league(
            games, Scope(args.game and chosen_game(args).name, args.since and stamp(args.since))
        )
    if args.json:
        print(json.dumps(rows, indent=2))
    elif args.csv:
        sys.stdout.buffer.write(league_csv(rows))
    elif rows:
        heads = [say(head, args.language) for head in _HEADS]
        for *figures, name in (heads, *map(_cells, rows)):
            columns = zip(figures, heads, _LEAST_WIDTHS, strict=False)
            aligned = (figure.rjust(max(len(head), least)) for figure, head, least in columns)
            print(printable(f"{' '.join(aligned)}  {name}"))
    else:
        print(say(tr("No named player has finished a game."), args.language))
    return 0


def _cells(row: LeagueRowJson) -> list[str]:
    fouls = "-" if row["fouls_per_100_moves"] is None else row["fouls_per_100_moves"]
    return [*map(str, (row["rating"], row["played"], row["won"], fouls, row["name"]))]
