"""How long the league and a player's page take, with years of a club's games stored.

python -m benchmarks.league [--games 3000] [--players 100] [--folder KEEP] [--no-browser]
"""

import argparse
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.library import camera_game, fetching, report, time_pages
from juse.web.club.renaming import Renaming
from juse.web.imports.game_folder import store_game
from juse.web.library.games import Games, stamp
from juse.web.services import Services
from juse.web.serving import running_service

TARGET_MS = 500
DEALS = 120  # Simulating is slow, so each of these is played again by other people.


def fill(games: Games, wanted: int, players: int) -> None:
    people, dealt = [f"Pupil {number}" for number in range(players)], cache(camera_game)
    with games.store.transaction() as sql:
        for number in range(sql.execute("SELECT count(*) FROM games").fetchone()[0], wanted):
            game = dealt(number % DEALS)
            seats = game.log.record.setup.players
            names = dict(zip(seats, Random(number).sample(people, len(seats)), strict=True))
            began = stamp(datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=7 * number))
            store_game(games, replace(Renaming(names, ()).game(game), started_at=began))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--players", type=int, default=100)
    parser.add_argument("--folder", type=Path, help="keep the games here for the next run")
    parser.add_argument("--no-browser", action="store_true")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        folder = args.folder or Path(scratch)
        with closing(Services(folder)) as services:
            fill(services.games, args.games, args.players)
        with running_service(Services(folder), 0) as address:
            for name, path in (
                ("the league", "api/v1/league"),
                ("a player's figures", "page/library/trends?name=Pupil+1"),
                ("a player's games", "page/library?player=Pupil+1"),
            ):
                report(f"service: {name}", partial(fetching, address + path), TARGET_MS)
            if not args.no_browser:
                pages = {"the league": "club/league", "a player's page": "players?name=Pupil+1"}
                time_pages(address, pages, "tbody tr", TARGET_MS)


if __name__ == "__main__":
    main()
