"""One run of the `juse` command, timed from outside."""

import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil

SAMPLE_SECONDS = 0.02


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The most memory that it held."""
    output: bytes


def timed(*arguments: str | Path) -> Run:
    with TemporaryFile() as output:
        began, most = time.perf_counter(), 0
        process = psutil.Popen([sys.executable, "-m", "juse.cli.main", *arguments], stdout=output)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                most = max(most, process.memory_info().rss)
            time.sleep(SAMPLE_SECONDS)
        seconds = time.perf_counter() - began
        assert process.returncode == 0, f"juse {arguments[0]} failed"
        output.seek(0)
        return Run(seconds, most / 1e6, output.read())
