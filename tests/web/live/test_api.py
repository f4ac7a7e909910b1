"""The public routes and events, held to `docs/reference/http.md`."""

import os
import re
import subprocess
import sys

from juse.web.access.roles import Role
from support.guests import Guest, guest
from support.waiting import wait_for
from tests.docs.manual import examples, text_of
from tests.web.live.tapping import act, by_taps, miss_the_centre, play_out

MANUAL = "docs/reference/http.md"


def example(language, address):
    [code] = examples(MANUAL, language)
    return code.replace("http://127.0.0.1:5873/", address)


def fields_of(value, path=""):
    if isinstance(value, dict):
        return {leaf for key in value for leaf in fields_of(value[key], f"{path}.{key}")}
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return fields_of(value[0], f"{path}[]")
    return {path.removeprefix(".")}


def test_the_manual_lists_exactly_the_fields_that_are_sent(services, address):
    miss_the_centre(by_taps(services))
    first_cells = re.findall(r"^\| (`.*?) \|", text_of(MANUAL).split("## A table")[1], re.MULTILINE)
    listed = set(re.findall("`(.*?)`", "".join(first_cells)))
    assert fields_of(Guest(address).ask("/api/v1/tables/1").json) == listed
    assert Guest(address).ask("/api/v1/tables/2").json == {"problem": "Table 2 is not open."}


def test_the_scoreboard_example_prints_the_standings(services, address):
    table = by_taps(services, names=("Asha", "Bimal"), centre=(), title="Kitchen")
    play_out(table, accept=lambda verdict: verdict.outcome.winners == (1,))
    command, direct = [sys.executable, "-c", example("python", address)], {"no_proxy": "*"}
    assert subprocess.check_output(command, text=True, env=os.environ | direct).splitlines() == [
        "Kitchen: Juse",
        "  Bimal has won 1 of 1",
        "  Asha has won 0 of 1",
    ]


def test_the_socket_example_hears_a_call(page, services, address):
    table, printed = by_taps(services), []
    page.on("console", lambda line: printed.append(line.text))
    page.goto(f"{address}api/v1/tables")
    bundled = 'const { io } = await import("/static/vendor/socket.io.esm.min.js");'
    page.evaluate(f"async () => {{ {re.sub('import .*', bundled, example('js', address))} }}")

    def has_printed(line):
        page.evaluate("0")  # Playwright hands events over only while it is being called.
        return line in printed

    wait_for(lambda: has_printed("Tables open: 1"))
    miss_the_centre(table)
    call = "Table 1: Juse! JD fits the centre, but Bimal put it on their own pile."
    wait_for(lambda: has_printed(call))


def test_a_link_for_one_table_hears_of_no_other(services):
    other, own = by_taps(services), by_taps(services)
    viewer = guest(services, Role.VIEWER, table=own.id)
    assert [table["id"] for table in viewer.ask("/api/v1/tables").json["tables"]] == [own.id]
    with viewer.socket() as socket:
        socket.join("/api/v1")
        assert [table["id"] for table in socket.event()[1]["tables"]] == [own.id]
        act(other, "end-match")
        services.tables.close(own.id)
        name, table = socket.event()
    assert (name, table["id"], table["state"]) == ("table", own.id, "closed")
