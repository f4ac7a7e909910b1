"""Puts the library and the review into a service."""

from flask import Flask, Response, request
from flask.typing import ResponseReturnValue

from juse.vision.decks.store import DeckStore
from juse.web.house import House
from juse.web.review.close_ups import CloseUps
from juse.web.review.game_routes import game_routes
from juse.web.review.games import BusyError, Games, NoGameError
from juse.web.review.jobs import Jobs
from juse.web.review.library_routes import library_routes
from juse.web.review.summariser import Summariser

_CHANGING_A_RESULT = ("review.edit", "review.delete", "library.delete_match")


def add_routes(app: Flask, house: House) -> None:
    games = Games(house.store, house.footage)
    jobs = Jobs(games, house.folder, house.weights)
    house.on_close(jobs.close)
    house.keepers.append(CloseUps(house.store).keep)
    summariser = Summariser(games)
    house.tables.observe(summariser.observe)
    house.on_close(summariser.close)
    app.register_blueprint(library_routes(games, jobs, DeckStore(house.folder)))
    app.register_blueprint(game_routes(games, jobs))

    @app.after_request
    def renew_standings(response: Response) -> Response:
        for table in house.tables if request.endpoint in _CHANGING_A_RESULT else ():
            table.reread_match()
        return response

    @app.errorhandler(NoGameError)
    @app.errorhandler(BusyError)
    def explain(error: NoGameError | BusyError) -> ResponseReturnValue:
        return {"problem": str(error)}, 404 if isinstance(error, NoGameError) else 409
