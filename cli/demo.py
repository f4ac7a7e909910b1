"""`juse demo`: referee the bundled video, through the same models and tracker as a live game."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from juse import web
from juse.cli.serve import add_port_argument, keep_serving
from juse.web.live.settings import TableSettings
from juse.web.services import Services

VIDEO = Path(web.__file__).parent / "demo" / "demo.mp4"
PLAYERS = ("Asha", "Bimal", "Chami")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser, default=0)
    parser.add_argument(
        "--no-browser", action="store_true", help="print the address, and open no browser"
    )


def run(args: argparse.Namespace) -> int:
    with TemporaryDirectory(prefix="juse-demo-") as folder:
        services = Services(Path(folder))

        def open_table() -> str:
            """The video begins when its page is first opened."""
            settings = TableSettings(names=PLAYERS, source=str(VIDEO), title="Demo")
            return f"/tables/{services.tables.open(settings, wait_for_viewer=True).id}"

        return keep_serving(services, args.port, open_table, opens_browser=not args.no_browser)
