"""How long the library and a review take to open, with many games stored.

python -m benchmarks.library [--games 5000] [--folder KEEP] [--no-browser]
"""

import argparse
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from juse.referee import GAMES, Author, Call, GameLog, Grounds, simulate
from juse.web.footage.footage import Footage
from juse.web.imports.game_folder import store_game
from juse.web.library.games import Games, StoredGame, stamp
from juse.web.services import Services
from juse.web.serving import running_service
from juse.web.storage.store import Store
from support.chromium import whole_browser
from support.guests import LAPTOP_COOKIE, Guest

TARGET_MS = 300
REPEATS = 9
STORED_GAMES = 5000
PEOPLE = [f"{name} {number}" for name in ("Asha", "Bimal", "Chami", "Dilan") for number in range(8)]
SECONDS_A_MOVE = 3.0
REVISED = 0.5  # the share of moves that a camera logs twice, as it grows surer
# The moment at which the first frame that has `selector` in it has been painted.
PAINTED = """(selector) => {
  window.painted = new Promise((done) => new MutationObserver(() => {
    if (!document.querySelector(selector)) return;
    requestAnimationFrame(() => setTimeout(() => done(performance.now())));
  }).observe(document, { childList: true, subtree: true }));
}"""


def camera_game(number: int) -> StoredGame:
    random, game = Random(number), [*GAMES.values()][number % len(GAMES)]
    names = random.sample(PEOPLE, random.choice([3, 4]))
    record = simulate(game.name, names, seed=number, slip_rate=0.03, unnoticed=0.3).record
    log = GameLog()
    log.append(record.setup, 0.0, Author.TRACKER)
    for index, event in enumerate(record.events):
        timed = replace(event, time=(now := SECONDS_A_MOVE * index))
        entry = log.append(timed, now, Author.TRACKER, grounds=Grounds(0.8, (now - 1, now)))
        if random.random() < REVISED:
            surer = Grounds(1.0, (now - 1, now))
            log.append(timed, now, Author.TRACKER, supersedes=[entry.id], grounds=surer)
    for foul in log.verdict.fouls:
        log.append(Call.of(foul), now, Author.TRACKER)
    began = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(hours=7 * number)
    return StoredGame(log, "", "camera", "Camera 0", "french", stamp(began))


def fill(folder: Path, wanted: int) -> list[int]:
    """Returns the games' ids, from the shortest game to the longest."""
    with closing(Store(folder)) as store:
        games = Games(store, Footage(folder, store))
        with store.transaction() as sql:
            for number in range(sql.execute("SELECT count(*) FROM games").fetchone()[0], wanted):
                store_game(games, camera_game(number))
            rows = sql.execute("SELECT game_id FROM entries GROUP BY game_id ORDER BY count(*)")
            return [game for (game,) in rows]


def report(name: str, measure: Callable[[], float], target_ms: int = TARGET_MS) -> float:
    times = [measure() for _ in range(REPEATS)]
    verdict = "" if median(times) < target_ms else f"  over {target_ms} ms"
    print(f"{name:56} median {median(times):5.0f} ms, slowest {max(times):5.0f} ms{verdict}")
    return median(times)


def fetching(url: str) -> float:
    began = time.perf_counter()
    assert Guest(url).ask("/" + url.split("/", 3)[3]).status == 200
    return 1000 * (time.perf_counter() - began)


def time_the_service(services: Services, address: str, reviews: dict[str, int]) -> None:
    library = f"{address}page/library"

    def never_judged() -> float:
        with services.store.transaction() as sql:
            sql.execute("DELETE FROM summaries WHERE game_id > (SELECT max(id) - 10 FROM games)")
        return fetching(library)

    report("service: the library", lambda: fetching(library))
    report("service: the library, if 10 games must be judged anew", never_judged)
    report("service: a search", lambda: fetching(f"{library}?words=asha+bimal&game=juse"))
    report("service: a player's trends", lambda: fetching(f"{library}/trends?name=Asha+1"))
    for name, game in reviews.items():
        report(f"service: {name}", lambda game=game: fetching(f"{library}/games/{game}"))


def time_pages(
    address: str, pages: dict[str, str], shown: str, target_ms: int = TARGET_MS
) -> list[float]:
    """In milliseconds. Each is open once the selector `shown` has been painted."""
    with sync_playwright() as playwright:
        page = whole_browser(playwright).new_page()
        page.context.add_cookies([LAPTOP_COOKIE])
        page.add_init_script(f"({PAINTED})('{shown}')")

        def opening(url: str) -> float:
            page.goto("about:blank")
            page.goto(url, wait_until="commit")
            return float(page.evaluate("window.painted"))

        return [
            report(f"Chromium: {name}", partial(opening, address + page_path), target_ms)
            for name, page_path in pages.items()
        ]


def measure(folder: Path, games: int, *, has_browser: bool = True) -> list[float]:
    """The milliseconds in which each page is painted. The last is a long game's review."""
    ids = fill(folder, games)
    with running_service(services := Services(folder), 0) as address:
        print(f"{len(ids):,} games")
        reviews = {}
        for name, share in (("the median game", 0.5), ("a long game", 0.95)):
            game = ids[int(share * len(ids))]
            moves = Guest(address).ask(f"/page/library/games/{game}").json["summary"]["moves"]
            reviews[f"the review of {name}, {moves} moves"] = game
        time_the_service(services, address, reviews)
        pages = {"the library": "games"} | {name: f"games/{n}" for name, n in reviews.items()}
        return time_pages(address, pages, "#games .game, #position .seat") if has_browser else []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=STORED_GAMES)
    parser.add_argument("--folder", type=Path, help="keep the games here for the next run")
    parser.add_argument("--no-browser", action="store_true")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        measure(args.folder or Path(scratch), args.games, has_browser=not args.no_browser)


if __name__ == "__main__":
    main()
