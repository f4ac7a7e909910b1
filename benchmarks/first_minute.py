"""Time the computer's share of the way from starting Juse to a game that it follows.

python -m benchmarks.first_minute [--source VIDEO-OR-STREAM] [--runs 5]

It starts `juse serve` on an empty data folder, and asks what the set-up page asks.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from statistics import median

from juse.web.setup.sources import DEMO
from support.guests import Guest

TIMEOUT_SECONDS = 120


def ask(address: str, path: str, body: object = None):
    answer = Guest(address).ask(f"/{path}", body)
    return answer.json if answer.status == 200 else {}


def until(answer):
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while time.monotonic() < deadline:
        with suppress(KeyError):
            if found := answer():
                return found
        time.sleep(0.05)
    sys.exit("Gave up: does the source show a dealt game of Juse?")


def steps(source: str, folder: str) -> Iterator[str]:
    """Yields the name of each step as it ends."""
    command = [sys.executable, "-c", "from juse.cli.main import main; main()", "serve"]
    options = ["--port", "0", "--data", folder, "--no-browser"]
    with subprocess.Popen([*command, *options], stdout=subprocess.PIPE, text=True) as server:
        try:
            get = partial(ask, re.search(r"http://\S+", server.stdout.readline())[0])
            form = get("page/setup")["form"]
            yield "the page can open"
            get("page/cameras?search")
            typed = {"address": source, "user": "", "password": ""}
            camera = get("page/cameras/address", typed)["id"]
            yield "the cameras are listed"
            places = until(lambda: get(f"page/setup/check/{camera}?game=juse&deck=french")["seats"])
            yield "the check has found the seats"
            seats = [{"name": "", "place": place, "learner": False} for place in places]
            table = get("page/setup/tables", form | {"camera": camera, "seats": seats})["table"]
            until(lambda: "following" in json.dumps(get(f"api/v1/tables/{table}")))
            yield "the table follows the game"
        finally:
            server.terminate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", default=str(DEMO), help="it must show a dealt game of Juse")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    seconds: dict[str, list[float]] = {}
    for _ in range(args.runs):
        with tempfile.TemporaryDirectory() as folder:
            began = time.monotonic()
            for step in steps(args.source, folder):
                seconds.setdefault(step, []).append(time.monotonic() - began)
    for step, times in seconds.items():
        print(f"{median(times):5.1f} s  {step}")


if __name__ == "__main__":
    main()
