"""Flask-SocketIO, with every event held to the roles that its handler names."""

import inspect
import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from flask import Flask, request
from flask_socketio import SocketIO

from juse.referee import JuseError
from juse.web.access.door import LINK_KEY
from juse.web.access.links import Link
from juse.web.access.rates import EVENTS, Throttle
from juse.web.access.refusals import NOT_ALLOWED, TOO_FAST
from juse.web.access.roles import Handler, admits, visitor
from juse.web.server.gateway import WebSocket
from juse.web.server.listener import MAX_MESSAGE_BYTES

_log = logging.getLogger(__name__)


class Sockets(SocketIO):  # type: ignore[misc]
    """Handlers run in ordinary threads, and any thread may emit.

    A refused event, or one that raises a `JuseError`, is acknowledged with `{"problem": ...}`.
    A namespace with no `connect` handler admits whoever may send one of its events.
    """

    def __init__(self) -> None:
        super().__init__()
        self.guarded: defaultdict[str, dict[str, Callable[..., object]]] = defaultdict(dict)
        """Each handler, by namespace and event."""
        self._throttle = Throttle(EVENTS)
        self._revoked: set[Link] = set()

    def init_app(self, app: Flask) -> None:
        quiet = logging.getLogger("engineio.server")  # It prints a traceback for a bad packet.
        quiet.setLevel(logging.CRITICAL)
        super().init_app(
            app,
            async_mode="threading",
            max_http_buffer_size=MAX_MESSAGE_BYTES,
            engineio_logger=quiet,
        )
        self.on_error_default(_report)
        engine = self.server.eio
        engine._async = engine._async | {"websocket": WebSocket}  # It has no setting for this.
        self._guard_connecting("/")

    def on(self, message: str, namespace: str | None = None) -> Callable[[Handler], Handler]:
        register, space = super().on(message, namespace), namespace or "/"

        def guard(handler: Handler) -> Handler:
            self.guarded[space][message] = handler
            self._guard_connecting(space)
            if message == "disconnect":
                register(lambda *reason: _call_with_some(handler, *reason))
            elif message != "connect":
                register(lambda *arguments: self._handle(handler, arguments))
            return handler

        return guard

    def expel(self, link: Link) -> None:
        """Close every connection that was made with a link."""
        self._revoked.add(link)
        for connection, environ in list(self.server.environ.items()):
            if environ.get(LINK_KEY) == link and (
                socket := self.server.eio.sockets.get(connection)
            ):
                socket.close(wait=False)

    def close(self) -> None:
        """End the threads that wait on connections. The server itself has stopped."""
        for socket in list(self.server.eio.sockets.values()):
            socket.close(wait=False, abort=True)
        self.server.shutdown()

    def _guard_connecting(self, space: str) -> None:
        def connect(credentials: object = None) -> object:
            handlers = self.guarded[space]
            own = handlers.get("connect")
            if all(map(self._refusal, [own] if own else handlers.values())):
                return False
            return _call_with_some(own, credentials) if own else None

        super().on("connect", space)(connect)

    def _handle(self, handler: Callable[..., object], arguments: tuple[Any, ...]) -> object:
        if problem := self._refusal(handler):
            return {"problem": problem}
        try:
            inspect.signature(handler).bind(*arguments)
        except TypeError:
            return {"problem": "That event takes another number of arguments."}
        try:
            return handler(*arguments)
        except JuseError as error:
            return {"problem": str(error)}

    def _refusal(self, handler: Callable[..., object]) -> str | None:
        link: Link | None = request.environ.get(LINK_KEY)
        if link in self._revoked or not admits(handler, visitor()):
            return NOT_ALLOWED.problem
        if link and not self._throttle.allows((link.id, request.remote_addr)):
            return TOO_FAST.problem
        return None


def _call_with_some(handler: Callable[..., object], *arguments: object) -> object:
    """Handlers of `connect` and `disconnect` may leave their argument out."""
    return handler(*arguments[: len(inspect.signature(handler).parameters)])


def _report(fault: Exception) -> bool:
    _log.error("Juse has a fault. Please report it, with these lines:", exc_info=fault)
    return False
