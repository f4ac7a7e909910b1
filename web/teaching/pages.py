"""The pages for learning, the rulebook behind the rule pages, and each learner's progress."""

from flask import Blueprint, Response, abort, current_app, request

from juse.referee import GAMES
from juse.referee.advice.rulebook import Rulebook
from juse.referee.dealing import check_players
from juse.web import Json
from juse.web.access import Role, needs, visitor
from juse.web.house import House
from juse.web.teaching.asked import asked_book, asked_learner
from juse.web.teaching.notebook import Notebook
from juse.web.teaching.progress import Progress, describe_standings
from juse.web.teaching.rule_view import describe_game, describe_rules


def page_routes(house: House, notebook: Notebook, progress: Progress) -> Blueprint:
    routes = Blueprint("learning", __name__)

    @routes.get("/learn")
    @needs(Role.VIEWER)
    def home() -> Response:
        return current_app.send_static_file("teaching/learn.html")

    @routes.get("/learn/<any(practice, drills):name>")
    @needs(Role.PLAYER)
    def page(name: str) -> Response:
        return current_app.send_static_file(f"teaching/{name}.html")

    @routes.get("/learn/first-game")
    def first_game() -> Response:
        return current_app.send_static_file("teaching/first-game.html")

    @routes.get("/rules/<game>")
    @needs(Role.VIEWER)
    def rules_page(game: str) -> Response:
        if game not in GAMES:
            abort(404)
        return current_app.send_static_file("teaching/rules.html")

    @routes.get("/page/rules")
    @needs(Role.VIEWER)
    def games() -> Json:
        return {"games": [describe_game(Rulebook(game, frozenset())) for game in GAMES.values()]}

    @routes.get("/page/rules/<game>")
    @needs(Role.VIEWER)
    def rulebook(game: str) -> Json:
        book, players = asked_book(game), request.args.get("players", type=int)
        if players is not None:
            check_players(book.game, players)
        return describe_game(book) | describe_rules(book, players)

    @routes.get("/page/learn/progress")
    @needs(Role.PLAYER)
    def learner() -> Json:
        who, book = asked_learner(house), asked_book()
        return {
            "who": who,
            "learners": notebook.learners() if visitor().role is Role.REFEREE else None,
            "skills": describe_standings(progress.standings(who, book).values()),
            "mistakes": len(progress.mistakes(who, book.game.name)),
        }

    @routes.post("/page/learn/forget")
    def forget() -> Json:
        notebook.forget(asked_learner(house))
        return {}

    return routes
