"""Flask-SocketIO, with every event held to the roles that its handler names."""

from collections.abc import Callable
from typing import Any

from flask_socketio import SocketIO

from juse.web.access.roles import Handler, admits, visitor

# A phone camera's frame is the largest message: a noisy 1080p JPEG is under 1 MB.
MAX_MESSAGE_BYTES = 4_000_000


class Sockets(SocketIO):  # type: ignore[misc]
    """Handlers run in ordinary threads, and any thread may emit."""

    def __init__(self) -> None:
        super().__init__()
        self.server_options |= {
            "async_mode": "threading",
            "max_http_buffer_size": MAX_MESSAGE_BYTES,
        }

    def on(self, message: str, namespace: str | None = None) -> Callable[[Handler], Handler]:
        register = super().on(message, namespace)

        def guard(handler: Handler) -> Handler:
            def guarded(*arguments: Any) -> object:
                if message == "disconnect" or admits(handler, visitor()):
                    return handler(*arguments)
                return (
                    False if message == "connect" else {"problem": "Your link does not allow that."}
                )

            register(guarded)
            return handler

        return guard
