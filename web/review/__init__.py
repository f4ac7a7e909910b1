"""Looking back at games: the library, imports, the replay, corrections, insight and exports."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

    from juse.web.house import House


def install(app: Flask, house: House) -> None:
    """Every route is the referee's alone."""
    # A live table keeps close-ups, so importing this package must not import the whole service.
    from juse.web.review.routes import add_routes

    add_routes(app, house)
