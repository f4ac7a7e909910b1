"""`--data`: where everything is kept."""

import argparse
import os
from pathlib import Path

from platformdirs import user_data_path


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=Path,
        default=os.environ.get("JUSE_DATA") or user_data_path("juse", appauthor=False),
        metavar="DIR",
        help="the folder where games and decks are kept (default: %(default)s)",
    )
