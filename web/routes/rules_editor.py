"""The rules editor, and the games that it saves. All are the referee's alone."""

from io import BytesIO

from flask import Blueprint, Response, current_app, request, send_file

from juse.referee.games.rule_file import MAX_RULE_FILE_BYTES
from juse.web import Json
from juse.web.routes.asker import asked_book
from juse.web.routes.bodies import sent
from juse.web.services import Services
from juse.web.shapes.teaching import DraftJson, EditorJson
from juse.web.storage.saved_games import game_in
from juse.web.teaching.editor_view import describe_draft, describe_start, warnings_about


def routes(services: Services) -> Blueprint:
    blueprint, saved = Blueprint("rules_editor", __name__), services.saved_games

    @blueprint.get("/rules-editor")
    def page() -> Response:
        return current_app.send_static_file("teaching/editor.html")

    @blueprint.get("/page/rules-editor")
    def start() -> EditorJson:
        return describe_start(asked_book(services))

    @blueprint.post("/page/rules-editor/draft")
    def draft() -> DraftJson:
        return describe_draft(sent().whole(Json))

    @blueprint.get("/page/rules-editor/trial")
    def trial() -> Json:
        return {"warnings": warnings_about(asked_book(services).game)}

    @blueprint.get("/page/rules-editor/file")
    def share() -> Response:
        game = asked_book(services).game
        file, name = BytesIO(game.rule_file.encode()), f"{game.name}.toml"
        return send_file(file, "application/toml", as_attachment=True, download_name=name)

    @blueprint.post("/page/rules-editor/file")
    def open_file() -> Json:
        game = game_in(request.stream.read(MAX_RULE_FILE_BYTES + 1))
        return {"game": game.name, "rule_file": game.rule_file}

    @blueprint.post("/page/rules-editor/saved")
    def save() -> Json:
        saved.save(asked_book(services).game, replacing=sent().get("replacing", bool))
        return {}

    @blueprint.delete("/page/rules-editor/saved/<name>")
    def delete(name: str) -> Json:
        saved.delete(name)
        return {}

    return blueprint
