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
from juse.web.teaching.telling import describe_rule

USUAL_PLAYERS = 3
USUAL_PLAYERS_IF_IT_LOCKS = 4  # With fewer, about a quarter of games of Muggins never end.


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
        return {"games": [_describe_game(Rulebook(game, frozenset())) for game in GAMES.values()]}

    @routes.get("/page/rules/<game>")
    @needs(Role.VIEWER)
    def rulebook(game: str) -> Json:
        book, players = asked_book(game), request.args.get("players", type=int)
        if players is not None:
            check_players(book.game, players)
        return _describe_game(book) | _describe_rules(book, players)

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


def _describe_game(book: Rulebook) -> Json:
    game = book.game
    return {
        "name": game.name,
        "title": game.title,
        "origin": game.origin,
        "call": game.call,
        "aim": book.aim,
        "players": list(game.players),
        "usual_players": USUAL_PLAYERS_IF_IT_LOCKS if game.can_lock else USUAL_PLAYERS,
        "options": [
            {"name": name, "text": text, "is_on": name in book.options}
            for name, text in game.options.items()
        ],
    }


def _describe_rules(book: Rulebook, players: int | None) -> Json:
    return {
        "cards": book.cards,
        "packs": book.packs,
        "kept": [*map(str, book.kept)],
        "left_out": [*map(str, book.left_out)],
        "ranks": [*map(str, book.ranks)],
        "has_hands": book.game.hand_size is not None,
        "direction": book.game.direction.value,
        "dealing": book.dealing(players),
        "turn": book.turn,
        "rules": [describe_rule(book, rule) for rule in book.rules],
        "calling": book.calling,
        "penalty": book.penalty,
    }
