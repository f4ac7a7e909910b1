"""Offer input past each limit in `docs/reference/limits.md` to the real command or service.

Each must be refused in its own words, quickly, with no traceback, and under a cap on memory.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import NamedTuple, Self

import psutil

from benchmarks.excess.commands import Command, commands
from benchmarks.excess.requests import ACCEPTED, Request, requests
from support.command import JUSE
from support.process import CENSUS_EVERY, SAMPLE_SECONDS
from support.running import Service

PAGE = Path(__file__).parents[1] / "docs" / "reference" / "limits.md"
CAP_MEGABYTES = 500  # What one live table may take.
# CPU time means the same on a busy machine. Starting a command is included, and is most of it.
QUICK_CPU_SECONDS = 5.0
QUICK_SECONDS = 30.0  # On the clock, for a refusal that waits and does not work.
GIVE_UP_SECONDS = 90.0


class Meter:
    """Times a block, and kills the process if it and its children pass the cap meanwhile."""

    def __init__(self, pid: int) -> None:
        self.seconds = self.cpu_seconds = self.megabytes = 0.0
        self._process, self._done = psutil.Process(pid), Event()
        self._thread = Thread(target=self._watch)

    def __enter__(self) -> Self:
        self._began, self._cpu_before = time.monotonic(), sum(self._process.cpu_times()[:4])
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.seconds = time.monotonic() - self._began
        self._done.set()
        self._thread.join()

    def _watch(self) -> None:
        for sample in count():
            with suppress(psutil.NoSuchProcess):
                self.cpu_seconds = sum(self._process.cpu_times()[:4]) - self._cpu_before
                if sample % CENSUS_EVERY == 0:
                    children = self._process.children(recursive=True)
                family = self._process, *filter(psutil.Process.is_running, children)
                used = sum(each.memory_info().rss for each in family) / 1e6
                self.megabytes = max(self.megabytes, used)
                if used > CAP_MEGABYTES or time.monotonic() > self._began + GIVE_UP_SECONDS:
                    self._process.kill()
            if self._done.wait(SAMPLE_SECONDS):
                return


class Result(NamedTuple):
    offer: Command | Request
    meter: Meter
    message: str

    @property
    def fault(self) -> str:
        waits = self.offer.waits if isinstance(self.offer, Request) else 0
        faults = {
            "MEMORY": self.meter.megabytes > CAP_MEGABYTES,
            "TRACEBACK": "Traceback" in self.message,
            "SLOW": self.meter.cpu_seconds > QUICK_CPU_SECONDS,
            "LATE": self.meter.seconds > waits + QUICK_SECONDS,
            "ACCEPTED": self.message == ACCEPTED,
            "OTHER WORDS": self.offer.refusal not in self.message or "\n" in self.message,
        }
        return next((name for name, is_found in faults.items() if is_found), "")


def run(command: Command, folder: Path) -> Result:
    with subprocess.Popen(
        [*JUSE, *map(str, command.arguments)],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        env=os.environ | {"JUSE_DATA": str(folder)},
    ) as process:
        assert process.stdin
        with Meter(process.pid) as meter:
            with suppress(OSError):
                process.stdin.writelines(command.piped)
            said = process.communicate()[1].decode().replace(f"{folder}{os.sep}", "")
    lines = [line for line in said.splitlines() if "the deck is" not in line]
    return Result(command, meter, "\n".join(lines) if process.returncode else ACCEPTED)


def ask_service(folder: Path, words: str) -> Iterator[Result]:
    with _complaints_to(log := folder / "log"):
        service = Service(folder / "service")
    with service, log.open(encoding="utf-8") as complaints:
        for request in requests(service, folder):
            if words in request.limit:
                with Meter(service.process.pid) as meter:
                    answer = request.make()
                yield Result(request, meter, f"{answer}\n{complaints.read()}".strip())
        assert service.laptop.ask("/").status == 200, "the service must go on"


@contextmanager
def _complaints_to(log: Path) -> Iterator[None]:
    """A process that is started meanwhile keeps the file as its standard error."""
    kept = os.dup(2)
    with log.open("wb") as file:
        os.dup2(file.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)


def results(folder: Path, words: str) -> Iterator[Result]:
    yield from (run(each, folder) for each in commands(folder) if words in each.limit)
    yield from ask_service(folder, words)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="?", default="", help="only the limits named with these")
    words, done = parser.parse_args().words, []
    with TemporaryDirectory() as folder:
        for result in results(Path(folder), words):
            offer, meter, message = result
            times = f"{meter.seconds:5.2f} s, {meter.cpu_seconds:4.2f} of CPU"
            figures = f"{result.fault or 'ok':11} {times}, {meter.megabytes:3.0f} MB"
            print(f"{figures}  {offer.limit}, {offer.offered}: {message}", flush=True)
            done.append(result)
    rows = re.findall(r"^\| (?!What )(.+?) \|", PAGE.read_text("utf-8"), re.MULTILINE)
    untried = {row for row in rows if words in row} - {each.offer.limit for each in done}
    faults = sum(bool(each.fault) for each in done)
    print(f"{len(done)} inputs, {faults} faults. Limits not tried: {', '.join(untried) or 'none'}.")
    return int(bool(faults or untried))


if __name__ == "__main__":
    sys.exit(main())
