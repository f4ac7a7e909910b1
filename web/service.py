"""Puts a feed, a store and a table behind a web server, and takes them down in order."""

import errno
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from threading import Thread
from typing import Any

from werkzeug.serving import ThreadedWSGIServer, WSGIRequestHandler

from juse.referee import JuseError
from juse.web.app import create_app
from juse.web.feeds import open_feed
from juse.web.live import DEFAULT_GAME, LiveTable, WatcherFactory
from juse.web.shelf import Shelf
from juse.web.store import Store

LOOPBACK = "127.0.0.1"


class PortError(JuseError):
    """The service cannot listen on the port that was asked for."""


@contextmanager
def running_service(
    source: str,
    port: int,
    folder: Path,
    watcher: WatcherFactory,
    *,
    game: str = DEFAULT_GAME,
    shelf: Shelf | None = None,
    wait_for_viewer: bool = False,
) -> Iterator[str]:
    """Referee `source` for as long as the context lasts, and give the dashboard's address.

    Port 0 is any free one. Whatever can be found wrong at the start raises a `JuseError`.
    Without a `shelf`, the page offers nothing to do with decks.
    """
    with ExitStack() as stack:
        server = stack.enter_context(_Server(port))
        feed = stack.enter_context(closing(open_feed(source)))
        store = stack.enter_context(closing(Store(folder)))
        table = stack.enter_context(closing(LiveTable(feed, store, watcher, game)))
        server.app = create_app(table, store, shelf, on_viewer=table.start)
        Thread(target=server.serve_forever, name="server", daemon=True).start()
        stack.callback(server.shutdown)
        if not wait_for_viewer:
            table.start()
        yield f"http://{LOOPBACK}:{server.port}/"


class _QuietHandler(WSGIRequestHandler):
    def log(self, type: str, message: str, *args: Any) -> None:
        """A page asks for many pictures a second, and the terminal is for the user."""


class _Server(ThreadedWSGIServer):
    """Takes its port at once, so that a busy one is reported before anything slow is done."""

    allow_reuse_address = os.name != "nt"  # On Windows it would let two servers share a port.

    def __init__(self, port: int) -> None:
        super().__init__(LOOPBACK, port, lambda *_: (), _QuietHandler)

    def server_bind(self) -> None:
        try:
            super().server_bind()
        except OSError as error:
            reason = "is in use" if error.errno == errno.EADDRINUSE else "may not be used"
            raise PortError(f"Port {self.port} {reason}. Choose another with --port.") from None
