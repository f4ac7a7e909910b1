"""`juse demo`: referee the bundled video, through the same models and tracker as a live game."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from juse import web
from juse.cli.serve import add_port_argument, keep_serving, open_browser
from juse.web.live.settings import TableSettings
from juse.web.services import Services
from juse.web.serving import running_service

VIDEO = Path(web.__file__).parent / "demo" / "demo.mp4"
PLAYERS = ("Asha", "Bimal", "Chami")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser, default=0)
    parser.add_argument(
        "--no-browser", action="store_true", help="print the address, and open no browser"
    )


def run(args: argparse.Namespace) -> int:
    return keep_serving(_demo(args.port), on_ready=None if args.no_browser else open_browser)


@contextmanager
def _demo(port: int) -> Iterator[str]:
    """Gives the address of the table's page. The video begins when that is first opened."""
    with TemporaryDirectory(prefix="juse-demo-") as folder:
        services = Services(Path(folder))
        with running_service(services, port) as address:
            settings = TableSettings(names=PLAYERS, source=str(VIDEO), title="Demo")
            yield f"{address}tables/{services.tables.open(settings, wait_for_viewer=True).id}"
