"""`juse serve`: referee a camera, a stream or a video on the dashboard."""

import argparse
import logging
import signal
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial

from juse.cli.reading import add_reading_arguments, deck_of, weights_of
from juse.referee import GAMES
from juse.vision.decks.store import DeckStore
from juse.vision.pipeline import Pipeline
from juse.web.live import DEFAULT_GAME
from juse.web.service import running_service
from juse.web.shelf import Shelf

DEFAULT_PORT = 5873  # J-U-S-E on a telephone's keys.
_PORTS = range(65536)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--source",
        default="0",
        metavar="CAMERA|FILE|URL",
        help="a camera's number or device, a video file, or a stream's address (default: camera 0)",
    )
    parser.add_argument(
        "--game", choices=GAMES, default=DEFAULT_GAME, help="the default is %(default)s"
    )
    add_port_argument(parser, DEFAULT_PORT)
    add_reading_arguments(parser)


def run(args: argparse.Namespace) -> int:
    weights = weights_of(args)
    shelf = Shelf(DeckStore(args.data), args.game, deck_of(args, args.game), weights)
    watcher = partial(Pipeline, deck=shelf.in_use, weights=weights)
    service = running_service(
        args.source, args.port, args.data, watcher, game=args.game, shelf=shelf
    )
    return keep_serving(service)


def add_port_argument(parser: argparse.ArgumentParser, default: int) -> None:
    parser.add_argument(
        "--port",
        type=_port,
        default=default,
        metavar="N",
        help="the dashboard's port, or 0 for any free one (default: %(default)s)",
    )


def keep_serving(
    service: AbstractContextManager[str], on_ready: Callable[[str], object] | None = None
) -> int:
    """Run a service until the user or the system asks it to stop."""
    logging.basicConfig(format="juse: %(message)s")
    for stop in (signal.SIGINT, signal.SIGTERM):  # A shell's background job inherits "ignore".
        signal.signal(stop, signal.default_int_handler)
    with service as address, suppress(KeyboardInterrupt):
        print(f"The dashboard is at {address} (Ctrl-C stops it)", flush=True)
        if on_ready:
            on_ready(address)
        while True:
            time.sleep(1)  # Unlike waiting on a lock, this lets Ctrl-C through on Windows.
    return 0


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) in _PORTS):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to {_PORTS[-1]}")
    return int(text)
