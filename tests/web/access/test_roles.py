"""Every route and socket event that is registered, tried as every role and as a stranger."""

import re
from functools import wraps

import pytest
from websockets.exceptions import InvalidStatus

from juse.web import serving
from juse.web.access.rates import Throttle
from juse.web.access.refusals import NOT_ALLOWED
from juse.web.access.roles import Role
from juse.web.app import create_app
from juse.web.live.settings import TableSettings
from support.guests import Guest, guest, stranger

# All that anybody but the referee may reach. A route's variables are written as `*`.
EVERYONE = {"GET /page/visitor", "GET /page/catalogue.js", "GET /static/*"}
READABLE = {
    *(f"GET /api/v1/{path}" for path in ("tables", "tables/*", "league", "players", "games")),
    "GET /overlay",
    "GET /page/catalogue.js",
    "GET /static/*",
    "socket /api/v1 connect",
    "socket /boards connect",
}
OPEN = {
    Role.VIEWER: READABLE
    | {
        "GET /",
        "GET /learn",
        "GET /page/club/evening",
        "GET /page/footage/*/clips/*.mp4",
        "GET /page/rules",
        "GET /page/rules/*",
        "GET /page/tables/*/evidence/*/*.jpg",
        "GET /page/tables/*/picture.jpg",
        "GET /rules/*",
        "GET /tables/*",
        "socket / connect",
        "socket / watch",
    },
    Role.PLAYER: {
        "GET /learn/*",
        "GET /page/drills",
        "GET /page/learn/progress",
        "GET /page/practice/*",
        "POST /page/drills",
        "POST /page/practice",
        "POST /page/practice/*",
        "POST /page/tables/*/challenge",
        "POST /page/tables/*/coach/hand",
        "POST /page/tables/*/coach/level",
    },
    Role.CAMERA: {
        "GET /camera",
        "POST /page/phone/picture",
        "socket /camera connect",
        "socket /camera picture",
    },
}
TIES = {Role.PLAYER: {"table": 1, "player": "Asha"}, Role.CAMERA: {"camera": 1}}
REACHED = 299
_VARIABLE = re.compile(r"<(?:any\(\W?(\w[\w-]*))?[^>]*>")


@pytest.fixture
def created(monkeypatch):
    apps = []
    monkeypatch.setattr(serving, "create_app", lambda s: apps.append(create_app(s)) or apps[0])
    return apps


@pytest.fixture
def app(created, services, monkeypatch):
    monkeypatch.setattr(Throttle, "allows", lambda *_: True)
    for _ in range(2):
        services.tables.open(TableSettings(names=("Asha", "Bimal")))
    return created[0]


@pytest.fixture
def probed(app):
    """Each route keeps its roles, and does nothing but say that it was reached."""
    for endpoint, view in app.view_functions.items():
        app.view_functions[endpoint] = wraps(view)(lambda **_: ("", REACHED))
    return app


def routes(app, number=1):
    """Each one's name, method and a path that matches it."""
    for rule in app.url_map.iter_rules():
        for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
            path = _VARIABLE.sub(lambda found: found[1] or str(number), rule.rule)
            yield f"{method} {_VARIABLE.sub('*', rule.rule)}", method, path


def reached_routes(app, device, number=1):
    return {
        name
        for name, method, path in routes(app, number)
        if device.ask(path, method=method).status == REACHED
    }


def events(services):
    for namespace, handlers in services.sockets.handlers.items():
        for event in {"connect", *handlers}:
            yield f"socket {namespace} {event}", namespace, event


def reached_events(services, device):
    with device.socket() as socket:
        joined = {space for space in services.sockets.handlers if socket.join(space)}
        return {
            name
            for name, space, event in events(services)
            if space in joined
            if event == "connect"
            or socket.call(event, namespace=space) != {"problem": NOT_ALLOWED.problem}
        }


@pytest.mark.parametrize("role", Role)
def test_each_role_reaches_just_what_is_listed(probed, services, address, role):
    services.sockets.on("forgotten")(lambda client: None)
    expected = {
        Role.REFEREE: {name for name, *_ in (*routes(probed), *events(services))},
        Role.PLAYER: EVERYONE | OPEN[Role.VIEWER] | OPEN[Role.PLAYER],
        Role.VIEWER: EVERYONE | OPEN[Role.VIEWER],
        Role.CAMERA: EVERYONE | OPEN[Role.CAMERA],
        Role.READER: READABLE,
    }[role]
    if role is Role.READER:  # Any account on the computer.
        device = Guest(address)
        device.headers.clear()
    else:
        device = guest(services, role, **TIES.get(role, {}))
    assert reached_routes(probed, device) | reached_events(services, device) == expected


def test_a_stranger_sees_nothing(app, services):
    device = stranger(services)
    others = [("", "GET", path) for path in ("/absent", "/socket.io/?EIO=4&transport=polling")]
    answers = {device.ask(path, method=method)[:2] for _, method, path in (*routes(app), *others)}
    [(status, body)] = answers
    assert status == 403
    assert b"You need a join link" in body
    with pytest.raises(InvalidStatus, match="403"), device.socket():
        pass


def test_a_link_for_one_table_reaches_no_other(probed, services):
    player = guest(services, Role.PLAYER, table=1, player="Asha")
    assert not [name for name in reached_routes(probed, player, 2) if "/tables/*" in name]
    with player.socket() as socket:
        socket.join()
        assert "problem" in socket.call("watch", 2)
        socket.join("/api/v1")
        assert [each["id"] for each in socket.event()[1]["tables"]] == [1]


def test_a_viewer_changes_nothing(app, services):
    def changes():
        with services.store.transaction() as sql:
            return sql.total_changes

    viewer, before = guest(services, Role.VIEWER), changes()
    for _, method, path in routes(app):
        status = viewer.ask(f"{path}?who=Mallory", {"game": 1}, method).status
        assert status == 403 or method == "GET", path
    with viewer.socket() as socket:
        socket.join()
        assert socket.call("watch", 1) == {}
    assert changes() == before


def test_no_route_fails_on_nonsense(app, address):
    laptop, faults = Guest(address), []
    bodies = [b"{}", b"[]", b"null", b'"x"', b'{"game": NaN}', b"\xff", b"[" * 30_000]
    for number in (10**30, 99, 1):
        for _, method, path in sorted(routes(app, number), key=lambda route: route[1] == "DELETE"):
            faults += [
                (method, path, body and body[:20])
                for body in (bodies if method != "GET" and number == 1 else [None])
                if laptop.ask(path, body, method).status >= 500
            ]
    assert faults == []
