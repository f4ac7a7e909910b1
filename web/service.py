"""Puts a house behind a web server, and takes both down in order."""

import errno
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from threading import Thread
from typing import Any

from werkzeug.serving import ThreadedWSGIServer, WSGIRequestHandler

from juse.referee import JuseError
from juse.web.app import create_app
from juse.web.house import House

LOOPBACK = "127.0.0.1"


class PortError(JuseError):
    """The service cannot listen on the port that was asked for."""


@contextmanager
def running_service(house: House, port: int) -> Iterator[str]:
    """Serve `house` and resume its tables, and give the dashboard's address. It closes the house.

    Port 0 is any free one. Whatever can be found wrong at the start raises a `JuseError`.
    """
    with ExitStack() as stack:
        stack.enter_context(closing(house))
        server = stack.enter_context(_Server(port))
        server.app = create_app(house)
        house.tables.resume()
        Thread(target=server.serve_forever, name="server", daemon=True).start()
        stack.callback(server.shutdown)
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
