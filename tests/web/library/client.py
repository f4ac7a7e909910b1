"""Games and films for the library's tests, and a client that reaches it as the pages do."""

import json
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from urllib.parse import urlencode

from juse.referee import Author, Call, Grounds, read_record
from juse.vision.sources.video import VideoFile
from support.guests import Guest
from support.waiting import wait_for

DEMO = Path(__file__).parents[3] / "web" / "demo" / "demo.mp4"
TRUTH = json.loads(DEMO.with_suffix(".json").read_text())
FRIDAY = """# Played on the porch.
game: juse
players: Asha, Bimal, Chami
centre: 7H

Asha 8H centre @3
Asha 4S own @5
Bimal 5D Asha @8
Bimal 9H own @9  # It fits the centre!
Chami 2C own @15
"""


def opening(seconds=10.5, every=2):
    """The demo film's first four moves, the last of which is its foul."""
    frames = takewhile(lambda frame: frame.time < seconds, VideoFile(DEMO).frames())
    return [(frame.time, frame.bgr()) for number, frame in enumerate(frames) if not number % every]


def seen_by_a_camera(store, text=FRIDAY, confidence=0.9):
    """Store it as a live table would have, with each foul called."""
    record = read_record(text)
    game = store.add_game(record.setup.game, "Camera 0", record.setup.players)
    log = store.log(game)
    log.append(replace(record.setup, camera=True), 0, Author.TRACKER)
    for event in record.events:
        log.append(event, event.time or 0, Author.TRACKER, grounds=Grounds(confidence))
    for foul in log.verdict.fouls:
        log.append(Call.of(foul), foul.time + 4, Author.TRACKER)
    store.append(game, log.entries, None, {})
    return game


class LibraryClient(Guest):
    def at(self, path="", body=None, method=None, **query):
        return self.ask(f"/page/library{path}?{urlencode(query)}", body, method)

    def upload(self, content, name="friday.txt", **query):
        content = content.encode() if isinstance(content, str) else content
        path = f"/page/library/jobs?{urlencode({'name': name, **query})}"
        return self.ask(path, content, "POST", **{"Content-Type": "application/octet-stream"})

    def add(self, text=FRIDAY, **details):
        return self.upload(text, **details).json["game"]

    def analyse(self, job, **terms):
        terms = {"game": "juse", "players": "", "options": [], "deck": "french"} | terms
        return self.at(f"/jobs/{job}", terms)

    def job(self, number):
        return next(job for job in self.at("/jobs").json["jobs"] if job["id"] == number)

    def finished(self, number):
        wait_for(lambda: self.job(number)["state"] in ("done", "failed"))
        return self.job(number)

    def review(self, game):
        return self.at(f"/games/{game}").json

    def edit(self, game, **change):
        return self.at(f"/games/{game}/edits", {"version": self.review(game)["version"], **change})

    def export(self, game, suffix):
        return self.at(f"/games/{game}/export.{suffix}").body


def said(phrase):
    return "".join(part if isinstance(part, str) else part["card"] for part in phrase)


def fouls_in(review):
    return [
        (step["number"], remark["rule"])
        for step in review["steps"]
        for remark in step["remarks"]
        if remark["kind"] == "foul"
    ]
