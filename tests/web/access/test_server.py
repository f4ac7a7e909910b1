"""The server by itself, with small applications of the tests' own."""

import socket
import ssl
from contextlib import ExitStack, closing, contextmanager
from threading import Event
from types import SimpleNamespace

import pytest
from flask import Flask, Response, request

from juse.web.server import addresses, listener
from juse.web.server.asgi import in_threads
from juse.web.server.certificate import provide_certificate
from juse.web.server.listener import LOOPBACK, Listener
from support.guests import Guest
from support.waiting import TIMEOUT_SECONDS, wait_for

MEGABYTE = b"x" * 1_000_000


@pytest.fixture
def app():
    app = Flask(__name__)
    app.get("/")(lambda: "well")
    return app


@contextmanager
def serving(app, certificate=None):
    with closing(Listener([LOOPBACK], 0)) as port:
        port.serve(in_threads(app), certificate)
        yield Guest(f"//{LOOPBACK}:{port.port}", certificate)


def test_requests_that_block_stall_nobody_and_do_not_hold_up_stopping(app):
    entered, release = [], Event()

    @app.get("/slow")
    def slow():
        entered.append(True)
        release.wait()
        return ""

    with ExitStack() as stack:
        stack.callback(release.set)
        device = stack.enter_context(serving(app))
        for _ in range(50):
            stack.enter_context(closing(device.connection())).request("GET", "/slow")
        wait_for(lambda: len(entered) == 50)
        assert device.ask("/").body == b"well"


def test_an_endless_answer_waits_for_its_reader_and_stops_when_the_reader_goes(app):
    made, stopped = [], Event()

    @app.get("/endless")
    def endless():
        def pieces():
            try:
                while True:
                    made.append(True)
                    yield MEGABYTE
            finally:
                stopped.set()

        return Response(pieces())

    with serving(app) as device:
        with closing(device.connection()) as connection:
            connection.request("GET", "/endless")
            with connection.getresponse() as response:
                response.read(10)
                assert device.ask("/").body == b"well"
        assert stopped.wait(TIMEOUT_SECONDS)
    assert len(made) < 50


def test_an_upload_reaches_its_handler_before_it_has_all_been_sent(app):
    began = Event()

    @app.post("/upload")
    def upload():
        first = request.stream.read(10)
        began.set()
        return str(len(first) + len(request.stream.read()))

    def pieces():
        yield MEGABYTE
        assert began.wait(TIMEOUT_SECONDS)
        yield MEGABYTE

    with serving(app) as device, closing(device.connection()) as connection:
        connection.request("POST", "/upload", pieces(), {"Content-Length": "2000000"})
        assert connection.getresponse().read() == b"2000000"


def test_a_path_query_and_header_arrive_as_they_were_sent(app):
    app.get("/echo/<name>", endpoint="echo")(
        lambda name: [name, request.args["q"], request.headers.get("X-Who")]
    )
    with serving(app) as device:
        answer = device.ask("/echo/%C3%84sha%20K?q=%E2%99%A5", **{"X-Who": "a"})
    assert answer.json == ["Äsha K", "♥", "a"]


def test_a_connection_that_says_nothing_is_dropped(app, monkeypatch):
    monkeypatch.setattr(listener, "IDLE_SECONDS", 0.05)
    with serving(app) as device, closing(device.connection()) as connection:
        connection.connect()
        assert connection.sock.recv(1) == b""


def test_one_device_cannot_take_every_connection(app, tmp_path, monkeypatch):
    monkeypatch.setattr(listener, "MAX_CONNECTIONS_PER_DEVICE", 1)
    monkeypatch.setattr(listener, "IDLE_SECONDS", TIMEOUT_SECONDS)
    provide_certificate(tmp_path / "pem", LOOPBACK)
    with serving(app, tmp_path / "pem") as device, closing(device.connection()) as first:
        first.request("GET", "/")
        assert first.getresponse().read() == b"well"
        with pytest.raises((ConnectionError, ssl.SSLError)):
            device.ask("/")


def test_a_certificate_is_kept_until_it_no_longer_serves(tmp_path):
    path = tmp_path / "pem"
    first = provide_certificate(path, "192.168.1.5")
    assert provide_certificate(path, "192.168.1.5") == first
    moved = provide_certificate(path, "192.168.1.6")
    path.write_bytes(path.read_bytes()[:300])
    assert len({first, moved, provide_certificate(path, "192.168.1.6")}) == 3


def test_the_address_that_a_phone_can_reach_comes_first(monkeypatch):
    adapters = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vEthernet (WSL)": "192.168.80.1",
        "unplugged": "192.168.9.9",
        "Bluetooth": "169.254.3.4",
        "Wi-Fi": "10.0.0.7",
    }
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in adapters.items()
    }
    states = {name: SimpleNamespace(isup=name != "unplugged") for name in adapters}
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: states)
    assert addresses.network_addresses() == [
        "10.0.0.7",
        "169.254.3.4",
        "192.168.80.1",
        "172.17.0.1",
    ]
