"""Socket.IO, with every event held to the roles that its handler names."""

import asyncio
import inspect
import logging
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from socketio import ASGIApp, AsyncServer

from juse.referee import JuseError
from juse.referee.core.message import tr
from juse.web.access.links import LINK_KEY, Link, Links
from juse.web.access.rates import EVENTS, Throttle
from juse.web.access.refusals import NOT_ALLOWED, TOO_FAST
from juse.web.access.roles import VISITOR_KEY, Handler, Visitor, admits
from juse.web.server.asgi import Application, AsgiDict, Receive, Send, request_of, submit
from juse.web.server.listener import MAX_MESSAGE_BYTES
from juse.web.views.translating import FOR_PROGRAMS, language_of, translated

_LANGUAGE = "juse.language"
_log = logging.getLogger(__name__)


class Client(NamedTuple):
    """One socket in one namespace. Its `id` is also a room that holds it alone."""

    id: str
    namespace: str
    visitor: Visitor


class Sockets:
    """Handlers run in ordinary threads and are given their `Client` first. Any thread may emit.

    A refused event, or one that raises a `JuseError`, is acknowledged with `{"problem": ...}`.
    A namespace admits whoever may send one of its events.
    """

    def __init__(self, links: Links) -> None:
        quiet = logging.getLogger("engineio.server")  # It prints a traceback for a bad packet.
        quiet.setLevel(logging.CRITICAL)
        self._server = AsyncServer(
            async_mode="asgi",
            cors_allowed_origins=[],  # `Authentication` has checked the origin.
            max_http_buffer_size=MAX_MESSAGE_BYTES,
            engineio_logger=quiet,
        )
        self.handlers: defaultdict[str, dict[str, Callable[..., object]]] = defaultdict(dict)
        """By namespace and event."""
        self._throttle = Throttle(EVENTS)
        self._links = links
        self._websockets: dict[Send, AsgiDict] = {}
        """Each with its scope. Engine.IO only asks a client to close its own."""

    def in_front_of(self, pages: Application) -> Application:
        application = ASGIApp(self._server, pages)

        async def serve(scope: AsgiDict, receive: Receive, send: Send) -> None:
            if scope["type"] == "websocket":
                self._websockets[send] = scope
            try:
                await application(scope, receive, send)
            finally:
                self._websockets.pop(send, None)

        return serve

    def on(self, event: str, namespace: str = "/") -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.handlers[namespace][event] = handler
            self._server.on(event, partial(self._handle, handler, namespace), namespace)
            self._server.on("connect", partial(self._connect, namespace), namespace)
            return handler

        return register

    def emit(self, event: str, content: object, to: object = None, namespace: str = "/") -> None:
        """`to` is a room, or a list of them."""
        submit(self._emit(event, content, to, namespace))

    def join(self, client: Client, room: str) -> None:
        submit(self._server.enter_room(client.id, room, client.namespace))

    def expel_ended(self) -> None:
        """Close each WebSocket whose link has ended. A client that polls is refused next time."""
        submit(self._expel_ended())

    def close(self) -> None:
        submit(self._server.shutdown()).result()

    async def _emit(self, event: str, content: object, to: object, namespace: str) -> None:
        by_language = defaultdict[str | None, list[str]](list)
        for id_, _ in self._server.manager.get_participants(namespace, to):
            scope = self._scope_of(id_, namespace)
            by_language[None if self._has_ended(scope) else scope[_LANGUAGE]].append(id_)
        for code, ids in by_language.items():
            if code is None:
                await self._expel_ended()
            else:
                said = content if namespace.startswith(FOR_PROGRAMS) else translated(content, code)
                await self._server.emit(event, said, to=ids, namespace=namespace)

    async def _expel_ended(self) -> None:
        for send, scope in list(self._websockets.items()):
            if send in self._websockets and self._has_ended(scope):
                del self._websockets[send]
                await send({"type": "websocket.close"})

    def _scope_of(self, client: str, namespace: str) -> AsgiDict:
        scope: AsgiDict = self._server.get_environ(client, namespace)["asgi.scope"]
        return scope

    def _has_ended(self, scope: AsgiDict) -> bool:
        return (link := scope[LINK_KEY]) is not None and not self._links.find(link.secret)

    async def _connect(self, namespace: str, client: str, environ: AsgiDict, *_: object) -> bool:
        handlers = self.handlers[namespace]
        environ["asgi.scope"][_LANGUAGE] = language_of(request_of(environ["asgi.scope"]))
        if all(self._refusal(handler, environ["asgi.scope"]) for handler in handlers.values()):
            return False
        if "connect" in handlers:
            await self._handle(handlers["connect"], namespace, client)
        return True

    async def _handle(self, handler: Handler, namespace: str, id_: str, *sent: Any) -> object:
        scope = self._scope_of(id_, namespace)
        client = Client(id_, namespace, scope[VISITOR_KEY])
        return translated(await self._answer(handler, scope, client, *sent), scope[_LANGUAGE])

    async def _answer(self, handler: Handler, scope: AsgiDict, *sent: Any) -> object:
        if problem := self._refusal(handler, scope):
            return {"problem": problem}
        if len(sent) > len(inspect.signature(handler).parameters):
            return {"problem": "That event takes fewer arguments."}  # Not for readers
        try:
            return await asyncio.to_thread(handler, *sent)
        except JuseError as error:
            return {"problem": str(error)}
        except Exception:
            _log.exception("Juse has a fault. Please report it, with these lines:")
            return {"problem": tr("Juse has a fault.")}

    def _refusal(self, handler: Callable[..., object], scope: AsgiDict) -> str | None:
        link: Link | None = scope[LINK_KEY]
        if self._has_ended(scope) or not admits(handler, scope[VISITOR_KEY]):
            return NOT_ALLOWED.problem
        if link and not self._throttle.allows((link.id, scope["client"][0])):
            return TOO_FAST.problem
        return None
