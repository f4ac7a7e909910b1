"""Runs a WSGI application for an ASGI server, with a thread for each request and each WebSocket.

The event loop does all the network's work, TLS included, so a handler may block for as long as it
likes. Bodies stream both ways, and a response stops being made once its browser has gone.
"""

import asyncio
import io
import logging
import sys
from collections.abc import Awaitable, Callable, Iterable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from threading import Thread
from typing import Any, TypeVar
from urllib.parse import unquote_to_bytes
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import FileWrapper

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
T = TypeVar("T")

# A browser that sends nothing for this long in the middle of a request's body has gone.
BODY_SILENCE_SECONDS = 30.0
# Each piece of a file crosses from a thread to the loop, so video goes in large ones.
_FILE_PIECE_BYTES = 256 * 1024
_LINE_KEY = "juse.line"

_log = logging.getLogger(__name__)


class Gateway:
    """The ASGI application."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        line = _Line(scope["type"] == "websocket", receive, send)
        done: Future[None] = Future()
        done.set_running_or_notify_cancel()

        def run() -> None:
            try:
                with suppress(ConnectionError):
                    _respond(self._application, _environment(scope, line), line)
            except Exception:
                _log.exception("The service has a fault. Please report it, with these lines:")
            finally:
                done.set_result(None)

        Thread(target=run, name="request", daemon=True).start()
        with suppress(asyncio.CancelledError):  # The server is stopping, and waits for no handler.
            await asyncio.wrap_future(done)


class _Line(io.RawIOBase):
    """One browser's connection, as a thread uses it. Read, it is the request's body.

    Its methods raise `ConnectionError` once the browser or the server has gone.
    """

    def __init__(self, is_websocket: bool, receive: Receive, send: Send) -> None:
        self.is_websocket = is_websocket
        self._loop, self._receive, self._send = asyncio.get_running_loop(), receive, send
        self._unread, self._has_more = memoryview(b""), not is_websocket
        self._farewell: asyncio.Task[None] | None = None

    def receive(self, patience_seconds: float | None = None) -> Message:
        return self._on_loop(lambda: asyncio.wait_for(self._receive(), patience_seconds))

    def send(self, *messages: Message) -> None:
        async def send_all() -> None:
            if self._farewell and self._farewell.done():
                raise ConnectionError
            for message in messages:
                await self._send(message)
            if messages[-1].get("more_body") and not (self._farewell or self.is_websocket):
                self._farewell = asyncio.create_task(self._await_farewell())

        self._on_loop(send_all)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while self._has_more and not self._unread:
            message = self.receive(BODY_SILENCE_SECONDS)
            if message["type"] == "http.disconnect":
                raise ConnectionError
            self._unread, self._has_more = memoryview(message["body"]), message["more_body"]
        count = min(len(buffer), len(self._unread))
        buffer[:count], self._unread = self._unread[:count], self._unread[count:]
        return count

    async def _await_farewell(self) -> None:
        """The server takes what is sent to a browser that has gone without a word."""
        while (await self._receive())["type"] != "http.disconnect":
            pass

    def _on_loop(self, work: Callable[[], Awaitable[T]]) -> T:
        async def run() -> T:
            return await work()

        coroutine = run()
        try:
            future = asyncio.run_coroutine_threadsafe(coroutine, self._loop)
            while True:
                with suppress(TimeoutError):
                    future.exception(timeout=BODY_SILENCE_SECONDS)
                if future.done() or self._loop.is_closed():
                    return future.result(timeout=0)
        except (OSError, RuntimeError, CancelledError) as error:
            if self._loop.is_closed():
                coroutine.close()
            raise ConnectionError from error


class WebSocket:
    """A WebSocket as python-engineio's threaded server drives one, in place of its own driver."""

    def __init__(self, handler: Callable[["WebSocket"], Iterable[bytes]], _server: object) -> None:
        self._handler = handler

    def __call__(self, environ: WSGIEnvironment, _start_response: StartResponse) -> object:
        self._line: _Line = environ[_LINE_KEY]
        if not self._line.is_websocket:
            raise ConnectionError
        self._line.receive()
        self._line.send({"type": "websocket.accept"})
        self._handler(self)
        return ()

    def wait(self) -> str | bytes | None:
        """The next message, or None once it is closed."""
        message = self._line.receive()
        content: str | bytes | None = message.get("text") or message.get("bytes")
        return content

    def send(self, content: str | bytes) -> None:
        kind = "text" if isinstance(content, str) else "bytes"
        self._line.send({"type": "websocket.send", kind: content})

    def close(self) -> None:
        with suppress(ConnectionError):
            self._line.send({"type": "websocket.close"})


def _respond(application: WSGIApplication, environ: WSGIEnvironment, line: _Line) -> None:
    pending: list[Message] = []

    def start_response(status: str, headers: list[tuple[str, str]], *_: object) -> Any:
        fields = [(name.encode("latin-1"), text.encode("latin-1")) for name, text in headers]
        pending[:] = [{"type": "http.response.start", "status": int(status[:3]), "headers": fields}]

    body = application(environ, start_response)
    try:
        if line.is_websocket:
            if pending:  # It was answered as a plain request, which for a WebSocket is a refusal.
                line.send({"type": "websocket.close"})
            return
        if isinstance(body, list):
            line.send(*pending, {"type": "http.response.body", "body": b"".join(body)})
            return
        for piece in filter(None, body):
            line.send(*pending, {"type": "http.response.body", "body": piece, "more_body": True})
            pending.clear()
        line.send(*pending, {"type": "http.response.body"})
    finally:
        if hasattr(body, "close"):
            body.close()


def _environment(scope: Message, line: _Line) -> WSGIEnvironment:
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope.get("method", "GET"),
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": (scope["client"] or ("",))[0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "https" if scope["scheme"] in ("https", "wss") else "http",
        "wsgi.input": io.BufferedReader(line),
        "wsgi.input_terminated": True,
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": lambda file, _size=0: FileWrapper(file, _FILE_PIECE_BYTES),
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
        _LINE_KEY: line,
    }
    for raw_name, raw_text in scope["headers"]:
        name, text = raw_name.decode("latin-1").upper(), raw_text.decode("latin-1")
        if "_" in name:  # It would pass for the header with a hyphen in that place.
            continue
        key = name.replace("-", "_")
        if key not in ("CONTENT_TYPE", "CONTENT_LENGTH"):
            key = f"HTTP_{key}"
        separator = "; " if key == "HTTP_COOKIE" else ","
        environ[key] = f"{environ[key]}{separator}{text}" if key in environ else text
    return environ
