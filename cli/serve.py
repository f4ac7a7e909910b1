"""`juse serve`: run the dashboard, from which tables are set up and refereed."""

import argparse
import logging
import signal
import sys
import time
import webbrowser
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from pathlib import Path
from threading import Thread

from juse.cli.reading import add_reading_arguments, deck_of, weights_of
from juse.referee import GAMES
from juse.web.access.roles import Role, Visitor
from juse.web.cameras.feeds import is_file
from juse.web.live.settings import TableSettings
from juse.web.live.table import LiveTable
from juse.web.services import Services
from juse.web.serving import running_service
from juse.web.setup.last_time import suggest

DEFAULT_PORT = 5873  # J-U-S-E on a telephone's keys.
_PORTS = range(65536)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--source",
        metavar="CAMERA|FILE|URL",
        help="open a table at once on a camera's number or device, a video file, or a stream's "
        "address (default: set a table up in the browser)",
    )
    parser.add_argument("--game", choices=GAMES, help=f"the default is {TableSettings.game}")
    parser.add_argument("--options", metavar="RULES", help="house rules, with commas between")
    parser.add_argument("--no-record", action="store_true", help="record no video of the table")
    parser.add_argument(
        "--lan", action="store_true", help="also serve phones on the network, over HTTPS"
    )
    parser.add_argument(
        "--no-browser", action="store_true", help="print the address, and open no browser"
    )
    add_port_argument(parser, DEFAULT_PORT)
    add_reading_arguments(parser)


def run(args: argparse.Namespace) -> int:
    services = Services(args.data, weights_of(args))

    def on_ready(address: str) -> None:
        if args.source is not None:
            address += f"tables/{_open_table(services, args).id}"
        elif args.game or args.options or args.deck or args.no_record:
            suggest(services.preferences, _as_asked(TableSettings(source=""), args, is_new=True))
            address += "setup"
        if not args.no_browser and sys.stdout and sys.stdout.isatty():
            open_browser(address)

    service = running_service(services, args.port, lan=args.lan)
    return keep_serving(service, on_ready, lambda: _lan_lines(services, args.lan))


def _open_table(services: Services, args: argparse.Namespace) -> LiveTable:
    """A table that was resumed on that source goes on, changed only as the options say."""
    source = str(Path(args.source).absolute()) if is_file(args.source) else args.source
    resumed = next((each for each in services.tables if each.settings.source == source), None)
    before = resumed.settings if resumed else TableSettings(source=source)
    settings = _as_asked(before, args, is_new=resumed is None)
    if resumed is None:
        return services.tables.open(settings)
    return resumed if settings == resumed.settings else services.tables.change(resumed.id, settings)


def _as_asked(settings: TableSettings, args: argparse.Namespace, *, is_new: bool) -> TableSettings:
    if args.game not in (None, settings.game):
        settings = replace(settings, game=args.game, options=frozenset())
    if args.options is not None:
        options = filter(None, map(str.strip, args.options.split(",")))
        settings = replace(settings, options=frozenset(options))
    if args.deck or args.game or is_new:
        settings = replace(settings, deck=deck_of(args, settings.game).name)
    if args.no_record:
        settings = replace(settings, record=False)
    return settings.checked()


def _lan_lines(services: Services, is_asked_for: bool) -> list[str]:
    """With `--lan` there may be no screen to scan a code from, so the links are printed."""
    lan = services.lan
    if not is_asked_for:
        return [f"LAN access is still on, at {origin}/"] if (origin := lan.origin) else []
    return [
        f"To join as {role}: {lan.url(services.links.issue(Visitor(role)))}"
        for role in (Role.REFEREE, Role.VIEWER)
    ]


def open_browser(address: str) -> None:
    # In a thread, because some browsers do not return until they are closed.
    Thread(target=webbrowser.open, args=[address], daemon=True).start()


def add_port_argument(parser: argparse.ArgumentParser, default: int) -> None:
    parser.add_argument(
        "--port",
        type=_port,
        default=default,
        metavar="N",
        help="the dashboard's port, or 0 for any free one (default: %(default)s)",
    )


def keep_serving(
    service: AbstractContextManager[str],
    on_ready: Callable[[str], object] | None = None,
    more_lines: Callable[[], list[str]] = list,
) -> int:
    """Run a service until the user or the system asks it to stop."""
    logging.basicConfig(format="juse: %(message)s")
    for stop in (signal.SIGINT, signal.SIGTERM):  # A shell's background job inherits "ignore".
        signal.signal(stop, signal.default_int_handler)
    with service as address, suppress(KeyboardInterrupt):
        if on_ready:
            on_ready(address)
        print(
            f"The dashboard is at {address} (Ctrl-C stops it)", *more_lines(), sep="\n", flush=True
        )
        while True:
            time.sleep(1)  # Unlike waiting on a lock, this lets Ctrl-C through on Windows.
    return 0


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) in _PORTS):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to {_PORTS[-1]}")
    return int(text)
