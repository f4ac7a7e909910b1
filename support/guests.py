"""Devices that reach a running service, over HTTP and Socket.IO, as the pages do."""

import json
import logging
import os
import ssl
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPSConnection
from itertools import count
from typing import NamedTuple
from urllib.parse import urlsplit

from websockets.sync.client import connect

from juse.web.access.authentication import COOKIE
from juse.web.access.lan import CERTIFICATE_NAME
from juse.web.access.roles import Visitor
from support.waiting import TIMEOUT_SECONDS

SECRET = os.environ.setdefault("JUSE_SECRET", "of-the-tests")
"""Every service that is started from here takes it for its laptop's."""
LAPTOP_COOKIE = {"name": "juse-laptop", "value": SECRET, "url": "http://127.0.0.1"}
SOCKET_PATH = "/socket.io/?EIO=4&transport=websocket"

logging.getLogger("websockets.client").disabled = True  # It complains of being hung up on.


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: dict

    @property
    def json(self):
        return json.loads(self.body)


def lan_address(services):
    """Turn LAN access on, and give an address of it that stays on this machine."""
    services.lan.turn_on()
    return f"https://127.0.0.1:{services.lan.port}"


def join_url(services, role, **ties):
    """For a browser that ignores certificate errors."""
    return lan_address(services) + link_for(services, role, **ties).path


def link_for(services, role, table=None, player=None, camera=None):
    """`player` is a name."""
    return services.links.issue(
        Visitor(role, table, player and services.store.player_id(player), camera)
    )


def stranger(services):
    return Guest(lan_address(services), services.folder / CERTIFICATE_NAME)


def guest(services, role, **ties):
    """A device that has opened a join link."""
    device = stranger(services)
    device.link = link_for(services, role, **ties)
    device.headers["Cookie"] = f"{COOKIE}={device.link.secret}"
    return device


class Guest:
    """With an `http` address it is the laptop. Over HTTPS it trusts only `certificate`."""

    def __init__(self, address, certificate=None):
        self.host = urlsplit(address).netloc
        self.headers = {} if certificate else {"Cookie": f"juse-laptop={SECRET}"}
        self.tls = certificate and ssl.create_default_context(cafile=certificate)
        if self.tls:  # The socket client uses two threads, which is unsafe with 1.3's tickets.
            self.tls.maximum_version = ssl.TLSVersion.TLSv1_2

    def connection(self):
        if self.tls:
            return HTTPSConnection(self.host, timeout=TIMEOUT_SECONDS, context=self.tls)
        return HTTPConnection(self.host, timeout=TIMEOUT_SECONDS)

    def ask(self, path, body=None, method=None, **headers):
        """GET, or POST `body`: bytes as they are, and anything else as JSON."""
        headers = {"Content-Type": "application/json"} | self.headers | headers
        content = body if isinstance(body, bytes | None) else json.dumps(body)
        with closing(self.connection()) as connection:
            connection.request(method or ("POST" if content else "GET"), path, content, headers)
            response = connection.getresponse()
            return Answer(response.status, response.read(), response.headers)

    @contextmanager
    def socket(self, **headers):
        with connect(
            f"{'wss' if self.tls else 'ws'}://{self.host}{SOCKET_PATH}",
            ssl=self.tls,
            additional_headers=self.headers | headers,
            proxy=None,
            open_timeout=TIMEOUT_SECONDS,
            close_timeout=0,
            ping_interval=None,
            max_size=None,
        ) as line:
            yield Socket(line)


class Socket:
    def __init__(self, line):
        self.line, self._numbers = line, count()
        self._events = []
        line.recv(TIMEOUT_SECONDS)

    def join(self, namespace="/"):
        """Whether the namespace admits it."""
        self.line.send(f"40{_prefix(namespace)}")
        return self._next("40", "44").startswith("40")

    def call(self, event, *arguments, namespace="/"):
        """Send an event, and give what acknowledges it."""
        head = f"{_prefix(namespace)}{next(self._numbers)}"
        self.line.send(f"42{head}{json.dumps([event, *arguments])}")
        answer = json.loads(self._next(f"43{head}[").removeprefix(f"43{head}"))
        return answer[0] if answer else None

    def event(self):
        """The next one that the service sends, as its name and its arguments."""
        packet = self._events.pop(0) if self._events else self._next("42")
        return json.loads(packet[packet.index("[") :])

    def _next(self, *beginnings):
        while not (packet := self.line.recv(TIMEOUT_SECONDS)).startswith(beginnings):
            if packet == "2":
                self.line.send("3")
            elif packet.startswith("42"):
                self._events.append(packet)
        return packet


def _prefix(namespace):
    return "" if namespace == "/" else f"{namespace},"
