"""Kills the service at random moments, and looks for all that a viewer had been shown.

One table referees and records the demo's video. At another, moves are tapped in as fast as the
service takes them, so that most kills land in the middle of a write.
"""

import time
from collections import Counter
from contextlib import closing, suppress
from http.client import HTTPException
from pathlib import Path
from random import Random
from threading import Thread

import av

from juse.cli.demo import VIDEO
from juse.referee import GAMES
from juse.web.footage.footage import Footage
from juse.web.live.settings import TableSettings
from juse.web.storage.store import Store
from support.guests import Guest
from support.running import Service, Shown, Viewer, lost, open_tables
from support.waiting import wait_for

FILMED, TAPPED = 1, 2
LONGEST_LIFE_SECONDS = 3.0
MOVES_A_DEAL = 20  # Tapping is quickest while a log is short.
CARDS = sorted(map(str, GAMES["juse"].deck(frozenset())))


def survive(
    folder: Path, kills: int, seed: int, life: float = LONGEST_LIFE_SECONDS
) -> Counter[str]:
    """Counts what was `shown` and `lost`, and the tables that were `not resumed`."""
    tables = TableSettings(source=str(VIDEO)), TableSettings(names=("Asha", "Bimal"))
    open_tables(folder, tables)
    random, counts = Random(seed), Counter[str]()
    shown: set[Shown] = set()
    newest_games = {FILMED: 0, TAPPED: 0}
    for number in range(kills + 1):
        with Service(folder) as service:
            viewers = {table: Viewer(service.laptop, table) for table in newest_games}
            filmed = viewers[FILMED].state["game"]["id"]
            counts["not resumed"] += newest_games[FILMED] not in (0, filmed)
            # A deal may have begun that nobody was shown, but none may be gone.
            counts["not resumed"] += viewers[TAPPED].state["game"]["id"] < newest_games[TAPPED]
            if number < kills:
                _live_and_die(service, viewers, random.uniform(0, life))
                counts["kills"] += 1
            for table, viewer in viewers.items():
                if number < kills:
                    viewer.join()
                viewer.close()
                shown |= viewer.shown
                newest_games[table] = viewer.state["game"]["id"]
        counts["lost"] += len(lost(shown, folder))
    counts["shown"] = len(shown)
    counts["shown from the video"] = sum(each.game == filmed for each in shown)
    counts["frames of video kept"] = _frames_kept(folder, filmed)
    return counts


def _live_and_die(service: Service, viewers: dict[int, Viewer], seconds: float) -> None:
    """The seconds count from when both tables are at work."""
    filmed, tapped = viewers[FILMED], viewers[TAPPED]
    wait_for(lambda: filmed.state["sight"] or filmed.state["status"]["phase"] == "ended")
    wait_for(lambda: filmed.state["status"]["phase"] != "looking")
    before = len(tapped.shown)
    tapping = Thread(target=_tap, args=[service.laptop])
    tapping.start()
    wait_for(lambda: len(tapped.shown) > before)
    time.sleep(seconds)
    service.kill()
    tapping.join()


def _tap(laptop: Guest) -> None:
    """Each player in turn discards a card, fouls and all, until the service dies."""
    acts = f"/page/tables/{TAPPED}/acts"
    with suppress(OSError, HTTPException):
        while True:
            game = laptop.ask(f"/api/v1/tables/{TAPPED}").json["game"]["id"]
            for number, card in enumerate(CARDS[:MOVES_A_DEAL]):
                source, target = (
                    {"role": role, "seat": number % 2} for role in ("draw", "discard")
                )
                laptop.ask(
                    f"{acts}/move", {"game": game, "from": source, "card": card, "to": target}
                )
            laptop.ask(f"{acts}/next-deal", {"game": game})


def _frames_kept(folder: Path, game: int) -> int:
    frames = 0
    with closing(Store(folder)) as store:
        for stretch in Footage(folder, store).stretches(game):
            with av.open(stretch.path) as video:
                frames += sum(1 for _ in video.decode(video=0))
    return frames
