"""Puts the services behind a web server, and takes both down in order."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from filelock import FileLock, Timeout

from juse.referee import JuseError
from juse.web.access.authentication import Authentication
from juse.web.app import create_app
from juse.web.server.asgi import in_threads
from juse.web.server.listener import LOOPBACK, Listener
from juse.web.services import Services
from juse.web.storage.database import explained

LOCK_NAME = "service.lock"


class AlreadyRunningError(JuseError):
    """Another service has the data folder."""


@contextmanager
def running_service(services: Services, port: int, *, lan: bool = False) -> Iterator[str]:
    """Serve and resume the tables, and give the dashboard's address. It closes them.

    Port 0 is any free one. Whatever can be found wrong at the start raises a `JuseError`.
    """
    with ExitStack() as locked, ExitStack() as stack:
        stack.enter_context(closing(services))
        locked.callback(_lock_folder(services).release)
        listener = stack.enter_context(closing(Listener([LOOPBACK], port)))
        address = f"http://{LOOPBACK}:{listener.port}/"
        services.preferences.set("address", address)
        pages = services.sockets.in_front_of(in_threads(create_app(services)))
        application = Authentication(pages, services.links, services.laptop_key)
        services.resume()
        services.lan.start(application, port, lan)
        listener.serve(application)
        yield address


def _lock_folder(services: Services) -> FileLock:
    """The system lets go of it when the process ends, however that happens."""
    lock = FileLock(services.folder / LOCK_NAME, blocking=False, thread_local=False)
    with explained(services.folder / LOCK_NAME):
        try:  # Not for readers
            lock.acquire()
        except Timeout:
            address, path = services.preferences.get("address"), services.laptop_key.path()
            where = f" To be its referee, open {address.removesuffix('/')}{path}" if address else ""
            raise AlreadyRunningError(
                f"Juse is already running on {services.folder}, and referees several tables. For a"
                f" second service, choose another folder with --data.{where}"
            ) from None
    return lock
