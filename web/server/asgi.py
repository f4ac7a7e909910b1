"""The process's event loop, and Flask's threads behind it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from concurrent.futures import Future
from functools import cache
from itertools import takewhile
from threading import Thread
from typing import Any, TypeVar
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from a2wsgi import WSGIMiddleware
from a2wsgi.wsgi import build_environ
from werkzeug.wrappers import Request
from werkzeug.wsgi import ClosingIterator, FileWrapper

AsgiDict = dict[str, Any]  # A scope or an event.
Receive = Callable[[], Awaitable[AsgiDict]]
Send = Callable[[AsgiDict], Awaitable[None]]
Application = Callable[[AsgiDict, Receive, Send], Awaitable[None]]
T = TypeVar("T")

HAS_GONE = "juse.has_gone"
"""It is put in a request's scope when its browser has."""
# A browser opens six and a socket, so this is a room with fifty phones.
MAX_CONNECTIONS = 400
# A browser that sends nothing for this long in the middle of a request's body has gone.
BODY_SILENCE_SECONDS = 30.0
# Each piece of a file crosses from a thread to the loop, so video goes in large ones.
_FILE_PIECE_BYTES = 256 * 1024


def submit(work: Coroutine[Any, Any, T]) -> Future[T]:
    """From any thread. Work begins in the order in which it is submitted."""
    return asyncio.run_coroutine_threadsafe(work, _event_loop())


def request_of(scope: AsgiDict) -> Request:
    """Without its body."""
    scheme = "https" if scope["scheme"] in ("https", "wss") else "http"
    as_http: Any = {"method": "GET", **scope, "scheme": scheme}
    return Request(dict(build_environ(as_http, None)), shallow=True)  # type: ignore[arg-type]


def in_threads(application: WSGIApplication) -> Application:
    """A handler may block for as long as it likes. A response stops once its browser has gone."""

    def respond(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.file_wrapper"] = lambda file, _=0: FileWrapper(file, _FILE_PIECE_BYTES)
        body = application(environ, start_response)
        wanted = takewhile(lambda _: HAS_GONE not in environ["asgi.scope"], body)
        return ClosingIterator(wanted, getattr(body, "close", None))

    threads: Any = WSGIMiddleware(respond, workers=MAX_CONNECTIONS)  # type: ignore[arg-type]

    async def serve(scope: AsgiDict, receive: Receive, send: Send) -> None:
        await threads(scope, lambda: asyncio.wait_for(receive(), BODY_SILENCE_SECONDS), send)

    return serve


@cache
def _event_loop() -> asyncio.AbstractEventLoop:
    """It is never closed, so that no handler's thread can be left waiting for it."""
    # Windows' own loop stops accepting for good if one browser resets its connection early.
    loop = asyncio.SelectorEventLoop()
    loop.set_exception_handler(lambda *_: None)  # Such as a phone that refuses the certificate.
    Thread(target=loop.run_forever, name="server", daemon=True).start()
    return loop
