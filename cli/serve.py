"""`juse serve`: referee a camera, a stream or a video on the dashboard."""

import argparse
import logging
import signal
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from juse.cli.reading import add_reading_arguments, deck_of, weights_of
from juse.referee import GAMES
from juse.web.house import House
from juse.web.service import running_service
from juse.web.tables import TableSettings

DEFAULT_PORT = 5873  # J-U-S-E on a telephone's keys.
_PORTS = range(65536)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--source",
        metavar="CAMERA|FILE|URL",
        help="a camera's number or device, a video file, or a stream's address",
    )
    parser.add_argument(
        "--game", choices=GAMES, default=TableSettings.game, help="the default is %(default)s"
    )
    add_port_argument(parser, DEFAULT_PORT)
    add_reading_arguments(parser)


def run(args: argparse.Namespace) -> int:
    house = House(args.data, weights_of(args))

    def open_table(_address: str) -> None:
        if args.source and all(table.settings.source != args.source for table in house.tables):
            deck = deck_of(args, args.game).name
            house.tables.open(TableSettings(args.game, deck=deck, source=args.source))

    return keep_serving(running_service(house, args.port), open_table)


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
        if on_ready:
            on_ready(address)
        print(f"The dashboard is at {address} (Ctrl-C stops it)", flush=True)
        while True:
            time.sleep(1)  # Unlike waiting on a lock, this lets Ctrl-C through on Windows.
    return 0


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) in _PORTS):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to {_PORTS[-1]}")
    return int(text)
