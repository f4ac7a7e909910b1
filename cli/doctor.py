"""`juse doctor`: try what a game night needs, and say what to do about whatever fails."""

import argparse
import platform
import shutil
import tempfile
import textwrap
import time
from collections.abc import Iterator
from enum import StrEnum
from itertools import chain, takewhile
from pathlib import Path
from typing import NamedTuple

from juse.cli import __version__
from juse.cli.data_folder import add_data_argument
from juse.cli.demo import VIDEO
from juse.cli.reading import add_models_argument, weights_of
from juse.cli.serve import DEFAULT_PORT
from juse.referee import GAMES, GameLog, JuseError
from juse.vision.decks.store import DeckStore
from juse.vision.pipeline.from_frames import Pipeline
from juse.vision.sources.camera import Camera, PermissionPendingError, camera_address
from juse.vision.sources.video import VideoFile
from juse.vision.sources.webcams import list_webcams
from juse.vision.tracking.hypotheses.game_model import GameTerms
from juse.web.footage.allowance import GIGABYTE, RESERVE_BYTES
from juse.web.server.addresses import network_addresses
from juse.web.server.listener import LOOPBACK, Listener, PortError
from juse.web.storage.database import check_database, explained
from juse.web.storage.store import DATABASE_NAME

# The demo's first seconds hold the dealt table and these cards, in this order.
TRIAL_SECONDS = 9.0
TRIAL_CARDS = ["8H", "4S", "5D"]
# Times real time, on the demo's 720p. A 1080p camera, its recording and a page need the rest.
AMPLE_SPEED = 2.0
CAMERA_TRIAL_SECONDS = 2.0
# With fewer, a card's index is unreadable across a table, or a quick move falls between frames.
FEWEST_ROWS, FEWEST_FRAMES_PER_SECOND = 720, 8.0
# Four hours at the highest rate that is recorded.
EVENING_BYTES = 3 * GIGABYTE

_REINSTALL = "Install Juse again, or leave --models out if you gave it."


class Grade(StrEnum):
    OK = "ok"
    NOTE = "note"
    PROBLEM = "PROBLEM"


class Diagnosis(NamedTuple):
    topic: str
    grade: Grade
    fact: str
    advice: str = ""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--source",
        metavar="CAMERA|URL",
        help="the camera to try, by number, device or address (default: every webcam)",
    )
    add_models_argument(parser)
    add_data_argument(parser)


def run(args: argparse.Namespace) -> int:
    """The status is 1 if anything would stop a game."""
    system = f"{platform.system()} {platform.machine()}"
    print(f"Juse {__version__}, Python {platform.python_version()}, {system}\n", flush=True)
    problems = 0
    for finding in chain(_models(args), _cameras(args.source), _disk(args.data), _network()):
        head = f"{finding.grade:8}{finding.topic:9}"
        print(head + finding.fact, flush=True)
        if finding.advice:
            print(textwrap.indent(textwrap.fill(finding.advice, 62), " " * len(head)), flush=True)
        problems += finding.grade is Grade.PROBLEM
    print("\nFix what is marked PROBLEM." if problems else "\nNothing stands in the way of a game.")
    return int(problems > 0)


def _models(args: argparse.Namespace) -> Iterator[Diagnosis]:
    log = GameLog()
    try:
        pipeline = Pipeline(log, GameTerms(GAMES["juse"]), weights=weights_of(args))
        frames = VideoFile(VIDEO).frames()
        pipeline.feed(next(frames))  # Finding the table is slow, and happens once.
        began = time.monotonic()
        for frame in takewhile(lambda frame: frame.time < TRIAL_SECONDS, frames):
            pipeline.feed(frame)
        speed = TRIAL_SECONDS / (time.monotonic() - began)
        pipeline.finish()
    except JuseError as error:
        yield Diagnosis("Models", Grade.PROBLEM, str(error), _REINSTALL)
        return
    except Exception as error:  # A missing or damaged file. The runtime's errors share no base.
        yield Diagnosis("Models", Grade.PROBLEM, f"They cannot be run: {error}", _REINSTALL)
        return
    cards = [str(each.move.card) for each in log.verdict.moves] if log.setup else []
    if cards[: len(TRIAL_CARDS)] == TRIAL_CARDS:
        yield Diagnosis("Models", Grade.OK, "They follow the first moves of the demo.")
    else:
        yield Diagnosis("Models", Grade.PROBLEM, "They misread the demo's first moves.", _REINSTALL)
    fact = f"The demo is refereed at {speed:.1f} times real time."
    if speed >= AMPLE_SPEED:
        yield Diagnosis("Speed", Grade.OK, fact)
    else:
        advice = "Plug the laptop in and close other programs. Keep to one table, unrecorded."
        yield Diagnosis("Speed", Grade.NOTE, fact, advice)


def _cameras(source: str | None) -> Iterator[Diagnosis]:
    if source is not None:
        yield _try_camera(source, Grade.PROBLEM)
        return
    webcams = list_webcams()
    if not webcams:
        advice = "Plug one in, or choose “Use my phone” in Set-up. A game by taps needs none."
        yield Diagnosis("Camera", Grade.NOTE, "No webcam was found.", advice)
    for webcam in webcams:  # Any one that works will do.
        finding = _try_camera(webcam.source, Grade.NOTE)
        yield finding._replace(fact=f"{webcam.name}: {finding.fact}")


def _try_camera(source: str, failure: Grade) -> Diagnosis:
    try:
        if (address := camera_address(source)) is None:
            return Diagnosis("Camera", failure, "That is no camera's number, device or address.")
        with Camera(address) as camera:
            frames = iter(camera.read, None)
            first = last = next(frames, None)
            count = 0
            while first and last and last.time < first.time + CAMERA_TRIAL_SECONDS:
                last, count = next(frames, None), count + 1
    except PermissionPendingError as error:
        return Diagnosis("Camera", Grade.NOTE, str(error), "Allow it, and run this again.")
    except JuseError as error:
        advice = (
            "Close other programs that use it, and allow the terminal to use cameras in the"
            " system's privacy settings. For a stream, check its address and password."
        )
        return Diagnosis("Camera", failure, str(error), advice)
    if first is None or last is None:
        return Diagnosis("Camera", failure, f"{camera.name} ended at once.", "Choose a live one.")
    (width, height), rate = first.size, count / (last.time - first.time)
    fact = f"{camera.name} gives {width}x{height} at {rate:.0f} frames a second."
    if min(width, height) < FEWEST_ROWS:
        advice = "That is too coarse to read cards across a table. Use a 1080p camera or a phone."
        return Diagnosis("Camera", Grade.NOTE, fact, advice)
    if rate < FEWEST_FRAMES_PER_SECOND:
        advice = "Quick moves will be missed. Add light, or plug it in without a USB hub."
        return Diagnosis("Camera", Grade.NOTE, fact, advice)
    return Diagnosis("Camera", Grade.OK, fact)


def _disk(folder: Path) -> Iterator[Diagnosis]:
    database = folder / DATABASE_NAME
    try:
        with explained(database):
            nearest = next(each for each in (folder, *folder.absolute().parents) if each.exists())
            tempfile.TemporaryFile(dir=nearest).close()
            free = shutil.disk_usage(nearest).free
            if database.exists():
                check_database(database)
        DeckStore(folder).chosen()
    except JuseError as error:
        advice = "" if "--data" in str(error) else "Choose another folder with --data."
        yield Diagnosis("Disk", Grade.PROBLEM, str(error), advice)
        return
    fact = f"{free / GIGABYTE:.1f} GB are free for {folder}."
    remedy = "Free some space, or choose another folder with --data."
    if free < RESERVE_BYTES:
        yield Diagnosis("Disk", Grade.PROBLEM, fact, f"No video can be recorded. {remedy}")
    elif free < RESERVE_BYTES + EVENING_BYTES:
        yield Diagnosis("Disk", Grade.NOTE, fact, f"An evening's video may not fit. {remedy}")
    else:
        yield Diagnosis("Disk", Grade.OK, fact)


def _network() -> Iterator[Diagnosis]:
    try:
        Listener(LOOPBACK, DEFAULT_PORT).close()
    except PortError:
        advice = "If that is not Juse itself, give `juse serve` another with --port."
        yield Diagnosis("Network", Grade.NOTE, f"Port {DEFAULT_PORT} is taken.", advice)
    if addresses := network_addresses():
        yield Diagnosis(
            "Network", Grade.OK, f"Phones will look for this computer at {addresses[0]}."
        )
    else:
        advice = "Only phones need one. Any Wi-Fi or hotspot will do, with or without internet."
        yield Diagnosis("Network", Grade.NOTE, "This computer is on no network.", advice)
