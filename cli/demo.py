"""`juse demo`: referee the bundled video, through the same models and tracker as a live game."""

import argparse
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from juse import web
from juse.cli.serve import add_port_argument, keep_serving
from juse.web.house import House
from juse.web.service import running_service
from juse.web.tables import TableSettings

VIDEO = Path(web.__file__).parent / "demo" / "demo.mp4"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser, default=0)
    parser.add_argument(
        "--no-browser", action="store_true", help="print the address, and open no browser"
    )


def run(args: argparse.Namespace) -> int:
    with TemporaryDirectory(prefix="juse-demo-") as data:
        house = House(Path(data))
        house.tables.open(TableSettings(source=str(VIDEO)), wait_for_viewer=True)
        service = running_service(house, args.port)
        return keep_serving(service, on_ready=None if args.no_browser else _open_browser)


def _open_browser(address: str) -> None:
    # In a thread, because some browsers do not return until they are closed.
    Thread(target=webbrowser.open, args=[address], daemon=True).start()
