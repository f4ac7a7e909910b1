"""Looking back at games: the library, imports, the replay, corrections, insight and exports."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

    from juse.web.house import House


def install(app: Flask, house: House) -> None:
    """Every route is the referee's alone."""
    # The background process and the command line use this package without the service.
    from juse.web.review.routes import add_routes

    add_routes(app, house)
