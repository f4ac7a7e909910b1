import stat
import sys
import time
from socket import create_connection
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from juse.web.access import lan, links, rates
from juse.web.access.rates import Rate, Throttle
from juse.web.access.roles import Role
from juse.web.live.settings import TableSettings
from juse.web.server.listener import MAX_MESSAGE_BYTES
from juse.web.services import Services
from juse.web.serving import running_service
from support.guests import Guest, guest, stranger

HANDSHAKE = "/socket.io/?EIO=4&transport=polling"


@pytest.fixture
def laptop(address):
    return Guest(address)


@pytest.fixture
def table(services):
    return services.tables.open(TableSettings(names=("Asha", "Bimal")))


@pytest.fixture
def stopped_clock(monkeypatch):
    """No allowance is earned back, however slow the machine."""
    clock = type("Clock", (), {"now": 0.0, "monotonic": lambda self: self.now})()
    monkeypatch.setattr(rates, "time", clock)
    return clock


def test_nothing_listens_on_the_network_until_the_laptop_turns_it_on(services, laptop):
    assert laptop.ask("/page/access").json["origin"] is None
    assert laptop.ask("/page/access/lan", {"on": True}).json["origin"].startswith("https://")
    viewer = guest(services, Role.VIEWER)
    assert viewer.ask("/").status == 200
    if sys.platform != "win32":
        assert stat.S_IMODE((services.folder / lan.CERTIFICATE_NAME).stat().st_mode) == 0o600
    with viewer.socket() as socket:
        assert laptop.ask("/page/access/lan", {"on": False}).json["origin"] is None
        with pytest.raises(ConnectionClosed):
            socket.event()
    with pytest.raises(ConnectionRefusedError):
        viewer.ask("/")


def test_a_link_leads_to_its_page_and_moves_into_a_cookie(services, laptop, table):
    phone = stranger(services)
    asked = {"role": "player", "table": table.id, "player": "Bimal"}
    link = laptop.ask("/page/access/links", asked).json
    assert link["for"] == f"Bimal, playing at Table {table.id}"
    assert laptop.ask("/page/access/links", asked).json["url"] == link["url"]
    answer = phone.ask(link["url"][link["url"].index("/join/") :])
    assert (answer.status, answer.headers["Location"]) == (303, f"/tables/{table.id}")
    cookie, *flags = answer.headers["Set-Cookie"].split("; ")
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(flags)
    assert phone.ask("/page/visitor", Cookie=cookie).json == asked | {"camera": None}


def test_a_television_s_short_link_works_for_ten_minutes(services, laptop, monkeypatch):
    television = stranger(services)
    assert laptop.ask("/page/access/links", {"role": "referee"}).json["short_path"] is None
    path = laptop.ask("/page/access/links", {"role": "viewer"}).json["short_path"]
    cookie = television.ask(path).headers["Set-Cookie"].partition(";")[0]
    later = time.monotonic() + links.CODE_SECONDS
    monkeypatch.setattr(links, "time", SimpleNamespace(monotonic=lambda: later, time=time.time))
    assert television.ask(path).status == 403
    assert television.ask("/page/visitor", Cookie=cookie).json["role"] == "viewer"


def test_a_program_may_send_the_secret_as_a_bearer_token(services, laptop):
    token = f"Bearer {guest(services, Role.VIEWER).link.secret}"
    for device in (stranger(services), laptop):
        assert device.ask("/page/visitor", Authorization=token).json["role"] == "viewer"
        assert device.ask("/page/visitor", Authorization=token[:-1]).status == 403


@pytest.mark.parametrize(
    "asked",
    [
        [],
        {"role": "owner"},
        {"role": ["viewer"]},
        {"role": "player", "table": 1},
        {"role": "player", "table": 1, "seat": 99},
        {"role": "viewer", "table": 2},
        {"role": "viewer", "table": True},
        {"role": "referee", "table": 1},
        {"role": "camera"},
    ],
)
def test_a_link_that_means_nothing_is_refused(services, laptop, table, asked):
    assert laptop.ask("/page/access/links", asked).status == 400
    assert list(services.links) == []


def test_revoking_a_link_shuts_out_only_its_holders_and_at_once(services, laptop, table):
    gone, kept = guest(services, Role.VIEWER), guest(services, Role.VIEWER, table=table.id)
    with gone.socket() as closed, kept.socket() as still_open:
        assert closed.join() and still_open.join()
        laptop.ask(f"/page/access/links/{gone.link.id}/revoke", {})
        services.sockets.emit("news", 1)
        assert still_open.event() == ["news", 1]
        with pytest.raises(ConnectionClosed):
            closed.event()
    assert gone.ask("/").status == gone.ask(gone.link.path).status == 403
    assert guest(services, Role.VIEWER).link.secret != gone.link.secret


def test_a_phone_returns_after_a_restart_that_evening_but_not_next_week(tmp_path, monkeypatch):
    with running_service(services := Services(tmp_path), 0):
        phone, revoked = guest(services, Role.CAMERA, camera=2), guest(services, Role.VIEWER)
        services.links.revoke(revoked.link)
    with running_service(Services(tmp_path), 0):
        assert phone.ask("/page/visitor").json["camera"] == 2
        assert revoked.ask("/page/visitor").status == 403
    next_week = time.time() + 7 * 24 * 3600
    monkeypatch.setattr(lan, "time", type("Clock", (), {"time": lambda: next_week}))
    with running_service(services := Services(tmp_path), 0):
        assert services.lan.port is None


def test_a_link_ends_with_the_evening_unless_it_is_made_lasting(services, laptop, monkeypatch):
    viewer, camera = guest(services, Role.VIEWER), guest(services, Role.CAMERA, camera=1)
    laptop.ask("/page/access/links", {"role": "camera", "camera": 1, "lasting": True})
    laptop.ask("/page/access/links", {"role": "camera", "camera": 1})  # It is shown again.
    with viewer.socket() as socket:
        socket.join()
        tomorrow = time.time() + 24 * 3600
        monkeypatch.setattr(links, "time", SimpleNamespace(time=lambda: tomorrow))
        services.sockets.emit("news", 1)
        with pytest.raises(ConnectionClosed):
            socket.event()
    assert [each.ask("/page/visitor").status for each in (viewer, camera)] == [403, 200]


@pytest.mark.skipif(sys.platform != "linux", reason="only there is all of 127/8 this computer")
def test_access_stays_on_the_network_where_it_was_turned_on(tmp_path, monkeypatch):
    monkeypatch.setattr(lan, "network_addresses", lambda: ["127.0.0.2", "127.0.0.3"])
    with running_service(services := Services(tmp_path), 0):
        services.lan.turn_on()
        create_connection(("127.0.0.2", services.lan.port)).close()
        with pytest.raises(ConnectionRefusedError):
            create_connection(("127.0.0.3", services.lan.port))
    monkeypatch.setattr(lan, "network_addresses", lambda: ["127.0.0.4"])
    with running_service(services := Services(tmp_path), 0):
        assert services.lan.port is None


def test_only_a_browser_that_opened_the_printed_link_is_the_referee(tmp_path, monkeypatch):
    monkeypatch.delenv("JUSE_SECRET")
    with running_service(services := Services(tmp_path), 0) as address:
        browser = Guest(address)
        assert b"open the link that Juse printed" in browser.ask("/").body
        assert browser.ask("/join/guess").status == 403
        welcome = browser.ask(services.laptop_key.path("//other.example/x"))
        assert welcome.headers["Location"] == "/otherexample/x"
        cookie = welcome.headers["Set-Cookie"].partition(";")[0]
    with running_service(Services(tmp_path), 0) as address:
        assert Guest(address).ask("/page/visitor", Cookie=cookie).json["role"] == "referee"


def test_other_sites_are_refused_even_with_a_link(services, laptop):
    for device, scheme in ((laptop, "http"), (guest(services, Role.REFEREE), "https")):
        port = device.host.partition(":")[2]
        own = {"Host": f"localhost:{port}", "Origin": f"{scheme}://localhost:{port}"}
        foreign = [
            *({"Host": f"{name}:{port}"} for name in ("localhost.other.example", "203.0.113.9")),
            {"Host": "localhost:1@other.example"},
            *({"Origin": each} for each in ("http://other.example", f"{scheme}://127.0.0.1:1")),
            {"Origin": "null"},
            {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
        ]
        for path in ("/", "/static/icon.svg", HANDSHAKE):
            assert device.ask(path, **own).status == 200
            assert {device.ask(path, **headers).status for headers in foreign} == {403}
        with pytest.raises(InvalidStatus), device.socket(Origin="http://other.example"):
            pass
    followed = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert laptop.ask("/", **followed).status == 200


def test_what_is_too_large_is_refused(services, laptop):
    answer = laptop.ask("/page/access/links", {"role": "x" * 70_000})
    assert answer.status == 413
    assert answer.json == {"problem": "That is too large: the limit is 65,536 bytes."}
    with laptop.socket() as socket, pytest.raises(ConnectionClosed):
        socket.join()
        socket.call("watch", "x" * MAX_MESSAGE_BYTES)


def test_guessing_is_slowed_and_locks_nobody_out(services, stopped_clock):
    guesser, viewer = stranger(services), guest(services, Role.VIEWER)
    answers = [guesser.ask(f"/join/{guess}").status for guess in range(rates.STRANGERS.burst + 1)]
    assert answers == [403] * rates.STRANGERS.burst + [429]
    assert guesser.ask(services.links.short_path(viewer.link)).status == 429
    assert viewer.ask("/").status == 200


def test_a_flood_of_events_is_refused(services, stopped_clock):
    services.sockets.on("echo")(lambda client, number: number)
    with guest(services, Role.REFEREE).socket() as socket:
        socket.join()
        answers = [socket.call("echo", 7) for _ in range(rates.EVENTS.burst)]
        assert answers[0] == 7
        assert "too much at once" in answers[-1]["problem"]
        stopped_clock.now += 1
        assert "fewer arguments" in socket.call("echo", 1, 2)["problem"]


def test_a_throttle_earns_its_rate_back_up_to_its_burst(stopped_clock):
    throttle = Throttle(Rate(per_second=2, burst=3))

    def allowed():
        return sum(throttle.allows("phone") for _ in range(10))

    assert allowed() == 3
    stopped_clock.now += 1
    assert allowed() == 2
    stopped_clock.now += 100
    assert allowed() == 3


def test_a_viewer_who_reads_nothing_stalls_nobody(services):
    viewer = guest(services, Role.VIEWER)
    with viewer.socket() as asleep, viewer.socket() as awake:
        assert asleep.join() and awake.join()
        for number in range(60):  # More than its buffers and the system's hold.
            services.sockets.emit("news", [number, "x" * 500_000])
            assert awake.event()[1][0] == number
