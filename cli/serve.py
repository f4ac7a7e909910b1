"""`juse serve`: run the dashboard, from which tables are set up and refereed."""

import argparse
import logging
import os
import re
import signal
import sys
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from getpass import getpass
from pathlib import Path
from threading import Thread
from urllib.parse import quote

from juse.cli.game_choice import GAME_HELP, chosen_game
from juse.cli.reading import add_reading_arguments, deck_of, weights_of
from juse.referee import JuseError
from juse.web.access.roles import Role, Visitor
from juse.web.cameras.feeds import is_file
from juse.web.live.settings import TableSettings
from juse.web.live.table import LiveTable
from juse.web.services import Services
from juse.web.serving import running_service
from juse.web.setup.last_time import suggest

DEFAULT_PORT = 5873  # J-U-S-E on a telephone's keys.
_PORTS = range(65536)
_BLANK = "PASSWORD"
_PASSWORD_IN_QUERY = re.compile(rf"[?&_;/](?i:pass|passwd|password|pwd|pw|token|key)=(?!{_BLANK})")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--source",
        metavar="CAMERA|FILE|URL",
        help="open a table at once on a camera's number or device, a video file, or a stream's "
        "address (default: set a table up in the browser)",
    )
    parser.add_argument("--game", help=f"{GAME_HELP} (default: {TableSettings.game})")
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
    args.source = args.source and _with_password(args.source)
    game = args.game and chosen_game(args)
    services = Services(args.data, weights_of(args))

    def on_ready() -> str:
        if args.source is not None:
            return f"/tables/{_open_table(services, args).id}"
        if args.game or args.options or args.deck or args.no_record:
            if game:
                services.saved_games.save(game)  # Set-up offers only those.
            suggest(services.preferences, _as_asked(TableSettings(source=""), args, is_new=True))
            return "/setup"
        return "/"

    opens_browser = not args.no_browser and bool(sys.stdout) and sys.stdout.isatty()
    return keep_serving(services, args.port, on_ready, opens_browser=opens_browser, lan=args.lan)


def _with_password(source: str) -> str:
    """A command line is there for every account to read, so a stream's password is asked for."""
    scheme, is_url, rest = source.partition("://")
    login, has_login, place = rest.rpartition("@")
    if is_url and (":" in login or _PASSWORD_IN_QUERY.search(rest)):
        raise JuseError(
            "Other accounts can read a command line, so leave the password out of --source: write"
            f" USER@HOST, or {_BLANK} where the password goes, and it is asked for."
        )
    if not (has_login or _BLANK in rest):
        return source
    if (password := os.environ.get("JUSE_CAMERA_PASSWORD")) is None:
        if not (sys.stdin and sys.stdin.isatty()):
            raise JuseError("With no terminal, put the camera's password in JUSE_CAMERA_PASSWORD.")
        password = getpass("The camera's password: ")
    typed = quote(password, safe="")
    return (
        source.replace(_BLANK, typed) if _BLANK in rest else f"{scheme}://{login}:{typed}@{place}"
    )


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
    if args.game and (game := chosen_game(args)) is not settings.played:
        settings = replace(settings, game=game.name, rule_file=game.rule_file, options=frozenset())
    if args.options is not None:
        options = filter(None, map(str.strip, args.options.split(",")))
        settings = replace(settings, options=frozenset(options))
    if args.deck or args.game or is_new:
        settings = replace(settings, deck=deck_of(args, settings.played).name)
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


def add_port_argument(parser: argparse.ArgumentParser, default: int) -> None:
    parser.add_argument(
        "--port",
        type=_port,
        default=default,
        metavar="N",
        help="the dashboard's port, or 0 for any free one (default: %(default)s)",
    )


def keep_serving(
    services: Services,
    port: int,
    on_ready: Callable[[], str] = lambda: "/",
    *,
    opens_browser: bool = False,
    lan: bool = False,
) -> int:
    """Run a service until it is asked to stop. `on_ready` gives the page to begin at."""
    logging.basicConfig(format="juse: %(message)s")
    for stop in (signal.SIGINT, signal.SIGTERM):  # A shell's background job inherits "ignore".
        signal.signal(stop, signal.default_int_handler)
    with running_service(services, port, lan=lan) as address, suppress(KeyboardInterrupt):
        page, origin, key = on_ready(), address.removesuffix("/"), services.laptop_key
        if opens_browser:  # In a thread, because some browsers do not return until they are closed.
            link = origin + key.path(page, once=True)
            Thread(target=webbrowser.open, args=[link], daemon=True).start()
        print(
            f"The dashboard is at {address} (Ctrl-C stops it)",
            f"To be its referee, open {origin}{key.path(page)}",
            *_lan_lines(services, lan),
            sep="\n",
            flush=True,
        )
        while True:
            time.sleep(1)  # Unlike waiting on a lock, this lets Ctrl-C through on Windows.
    return 0


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) in _PORTS):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to {_PORTS[-1]}")
    return int(text)
