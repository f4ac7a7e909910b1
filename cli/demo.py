"""`juse demo`: referee the bundled video, through the same models and tracker as a live game."""

import argparse
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from juse import web
from juse.cli.serve import add_port_argument, keep_serving
from juse.vision.pipeline import Pipeline
from juse.web.service import running_service

VIDEO = Path(web.__file__).parent / "demo" / "demo.mp4"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser, default=0)
    parser.add_argument(
        "--no-browser", action="store_true", help="print the address, and open no browser"
    )


def run(args: argparse.Namespace) -> int:
    with TemporaryDirectory(prefix="juse-demo-") as data:
        service = running_service(str(VIDEO), args.port, Path(data), Pipeline, wait_for_viewer=True)
        return keep_serving(service, on_ready=None if args.no_browser else _open_browser)


def _open_browser(address: str) -> None:
    # In a thread, because some browsers do not return until they are closed.
    Thread(target=webbrowser.open, args=[address], daemon=True).start()
