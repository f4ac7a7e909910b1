"""The routes behind the backups in Settings."""

import shutil
from datetime import datetime

from flask import Blueprint, Response, request

from juse.referee.core.message import tr
from juse.web.backups.contents import backup_name
from juse.web.backups.restoring import restore
from juse.web.backups.writing import backup_of
from juse.web.imports.file_kinds import naming
from juse.web.imports.leftovers import importing_into
from juse.web.imports.limits import MAX_FILE_BYTES, check_room
from juse.web.library.games import as_title
from juse.web.services import Services
from juse.web.shapes.club import RestoredJson
from juse.web.storage.database import explained


def routes(services: Services) -> Blueprint:
    blueprint, games, folder = Blueprint("backups", __name__), services.games, services.folder

    @blueprint.get("/page/backup")
    def back_up() -> Response:
        pieces = backup_of(games, folder, video="video" in request.args)
        response = Response(pieces, mimetype="application/zip")
        name = backup_name(datetime.now())
        response.headers.set("Content-Disposition", "attachment", filename=name)
        response.cache_control.no_store = True
        return response

    @blueprint.post("/page/backup")
    def restore_upload() -> RestoredJson:
        request.max_content_length = MAX_FILE_BYTES
        upload = request.stream  # One past the limit is refused here, whatever room there is.
        name = as_title(request.args.get("name", "")) or tr("The file")
        with explained(games.store.path), importing_into(folder) as scratch:
            check_room(scratch, request.content_length or 0)
            with (path := scratch / "backup").open("wb") as file:
                shutil.copyfileobj(upload, file)
            with naming(path, name):
                restored = restore(games, path, scratch)
        services.tables.reread_matches()
        return restored

    return blueprint
