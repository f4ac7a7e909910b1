"""One port on some addresses, served by Uvicorn."""

import asyncio
import errno
import logging
import socket
import sys
from collections.abc import Iterable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import cast

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol
from websockets.exceptions import InvalidState

from juse.referee import JuseError
from juse.referee.core.message import joined, tr
from juse.web.server.asgi import HAS_GONE, MAX_CONNECTIONS, Application, submit

LOOPBACK = "127.0.0.1"

# A phone camera's frame is the largest message: a noisy 1080p JPEG is under 1 MB.
MAX_MESSAGE_BYTES = 4_000_000
# So that one device cannot take them all. The laptop is not held to it.
MAX_CONNECTIONS_PER_DEVICE = 64
# How long a connection may take to say what it wants, and may then stay idle.
IDLE_SECONDS = 15


class PortError(JuseError):
    """The service cannot listen on the port that was asked for."""


class Listener:
    """Making one takes the port, so that a busy one is reported before anything slow is done.

    Port 0 is any free one. Raises `PortError`.
    """

    def __init__(self, addresses: Iterable[str], port: int) -> None:
        self.port, self._sockets = port, list[socket.socket]()
        self._running: tuple[uvicorn.Server, Future[None]] | None = None
        try:
            for address in addresses:
                bound = socket.create_server((address, self.port), backlog=MAX_CONNECTIONS)
                # Connections inherit this. Without it, a small answer can wait 40 ms for another.
                bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._sockets.append(bound)
                self.port = bound.getsockname()[1]
        except OSError as error:
            self.close()
            cause = (
                tr("Port {port} is in use.", port=port)
                if error.errno == errno.EADDRINUSE
                else tr("Port {port} may not be used.", port=port)
            )
            raise PortError(joined([cause, tr("Choose another with --port.")])) from None

    def serve(self, application: Application, certificate: Path | None = None) -> None:
        """Answer with `application`, over TLS if there is a `certificate` (PEM, with its key)."""
        # What it logs is browsers' bad manners, and the terminal is for the user.
        logging.getLogger("uvicorn").setLevel(logging.CRITICAL)
        config = uvicorn.Config(
            application,
            interface="asgi3",
            lifespan="off",
            http=_BoundedHttp,
            ws="websockets-sansio",
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # It would compress each update once for every viewer.
            ssl_certfile=certificate,
            timeout_keep_alive=IDLE_SECONDS,
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            date_header=False,
        )
        config.load()
        _allow_open_files(4 * MAX_CONNECTIONS)
        server = uvicorn.Server(config)
        self._running = server, submit(self._run(server))

    def close(self) -> None:
        """Stop listening, and drop every connection."""
        running, self._running = self._running, None
        if running:
            running[0].should_exit = running[0].force_exit = True
            running[1].result()
        for each in self._sockets:
            each.close()

    async def _run(self, server: uvicorn.Server) -> None:
        with suppress(InvalidState):  # Uvicorn closes a WebSocket that is closing already.
            await server.serve(self._sockets)
        for connection in list(server.server_state.connections):
            connection.transport.abort()


class _BoundedHttp(H11Protocol):
    """Uvicorn's HTTP, with bounds on connections that never make a request."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        devices = [_device(each) for each in self.connections]
        alike = devices.count(_device(self))
        is_greedy = self.scheme == "https" and alike > MAX_CONNECTIONS_PER_DEVICE
        if is_greedy or len(self.connections) > MAX_CONNECTIONS:
            transport.abort()
        else:
            self.loop.call_later(IDLE_SECONDS, self._drop_if_silent)

    def connection_lost(self, error: Exception | None) -> None:
        if self.cycle:
            cast(dict[str, object], self.cycle.scope)[HAS_GONE] = True
        super().connection_lost(error)

    def _drop_if_silent(self) -> None:
        if self.cycle is None and self in self.connections:
            self.transport.abort()


def _allow_open_files(count: int) -> None:
    """macOS allows a program 256 until it asks for more, which two dozen phones would use up."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < count:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count, most))


def _device(connection: object) -> str | None:
    return client[0] if (client := getattr(connection, "client", None)) else None
