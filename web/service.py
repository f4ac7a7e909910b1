"""Puts a house behind a web server, and takes both down in order."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from filelock import FileLock, Timeout

from juse.referee import JuseError
from juse.web.app import create_app
from juse.web.database import explained
from juse.web.house import House
from juse.web.server.listener import LOOPBACK, Listener

LOCK_NAME = "service.lock"


class AlreadyRunningError(JuseError):
    """Another service has the data folder."""


@contextmanager
def running_service(house: House, port: int, *, lan: bool = False) -> Iterator[str]:
    """Serve `house` and resume its tables, and give the dashboard's address. It closes the house.

    Port 0 is any free one. Whatever can be found wrong at the start raises a `JuseError`.
    """
    with ExitStack() as locked, ExitStack() as stack:
        stack.enter_context(closing(house))
        locked.callback(_lock_folder(house).release)
        listener = stack.enter_context(closing(Listener(LOOPBACK, port)))
        address = f"http://{LOOPBACK}:{listener.port}/"
        house.settings.set("address", address)
        app = create_app(house)
        stack.callback(house.sockets.close)
        house.tables.resume()
        stack.enter_context(closing(house.access.lan)).start(port, lan)
        stack.callback(listener.close)
        listener.serve(app)
        yield address


def _lock_folder(house: House) -> FileLock:
    """The system lets go of it when the process ends, however that happens."""
    lock = FileLock(house.folder / LOCK_NAME, blocking=False, thread_local=False)
    with explained(house.folder / LOCK_NAME):
        try:
            lock.acquire()
        except Timeout:
            where = f", at {address}" if (address := house.settings.get("address")) else ""
            raise AlreadyRunningError(
                f"Juse is already running on {house.folder}{where}. One service referees several"
                " tables. For a second one, choose another folder with --data."
            ) from None
    return lock
