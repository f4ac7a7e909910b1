"""The pages for learning, the rulebook behind the rule pages, and each learner's progress."""

from flask import Blueprint, Response, abort, current_app, request

from juse.referee.advice.rulebook import Rulebook
from juse.referee.engine.dealing import check_players
from juse.web import Json
from juse.web.access.roles import Role, needs, visitor
from juse.web.routes.asker import asked_book, asked_layout, asked_learner
from juse.web.services import Services
from juse.web.shapes.teaching import RulebookJson, UnfinishedPracticeJson
from juse.web.teaching.progress import describe_standings
from juse.web.teaching.rule_view import describe_game, describe_rules


def routes(services: Services) -> Blueprint:
    learner_store, progress = services.learners, services.progress
    blueprint = Blueprint("learning", __name__)

    @blueprint.get("/learn")
    @needs(Role.VIEWER)
    def home() -> Response:
        return current_app.send_static_file("teaching/learn.html")

    @blueprint.get("/learn/<any(practice, drills):name>")  # Not for readers
    @needs(Role.PLAYER)
    def page(name: str) -> Response:
        return current_app.send_static_file(f"teaching/{name}.html")

    @blueprint.get("/learn/first-game")
    def first_game() -> Response:
        return current_app.send_static_file("teaching/first-game.html")

    @blueprint.get("/rules/<game>")
    @needs(Role.VIEWER)
    def rules_page(game: str) -> Response:
        if game not in services.saved_games.all() and "rules" not in request.args:
            abort(404)
        return current_app.send_static_file("teaching/rules.html")

    @blueprint.get("/page/rules")
    @needs(Role.VIEWER)
    def games() -> Json:
        books = (Rulebook(game, frozenset()) for game in services.saved_games.all().values())
        return {"games": [*map(describe_game, books)]}

    @blueprint.get("/page/rules/<game>")
    @needs(Role.VIEWER)
    def rulebook(game: str) -> RulebookJson:
        book, players = asked_book(services, game), request.args.get("players", type=int)
        if players is not None:
            check_players(book.game, players)
        return describe_rules(book, players, asked_layout(book))

    @blueprint.get("/page/learn/progress")
    @needs(Role.PLAYER)
    def learner() -> Json:
        who, book = asked_learner(services), asked_book(services)
        unfinished: list[UnfinishedPracticeJson] = [
            {"id": row.id, "players": len(row.record.setup.players), "started_at": row.started_at}
            for row in progress.unfinished_practices(who, book.game.name)
        ]
        return {
            "who": who,
            "learners": learner_store.learners() if visitor().role is Role.REFEREE else None,
            "skills": describe_standings(progress.standings(who, book).values()),
            "mistakes": len(progress.mistakes(who, book.game.name)),
            "unfinished": unfinished,
        }

    @blueprint.post("/page/learn/forget")
    def forget() -> Json:
        learner_store.forget(asked_learner(services))
        return {}

    return blueprint
