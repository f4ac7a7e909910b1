"""One run of the `juse` command, timed from outside."""

import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil

SAMPLE_SECONDS = 0.02  # Far less than it takes to fill much memory.
CENSUS_EVERY = 25  # samples: looking for children reads every process of the machine


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The most memory that it and its children held together."""
    output: bytes


def timed(*arguments: str | Path) -> Run:
    with TemporaryFile() as output:
        began, most = time.perf_counter(), 0
        process = psutil.Popen([sys.executable, "-m", "juse.cli.main", *arguments], stdout=output)
        samples, family = count(), [process]
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                if next(samples) % CENSUS_EVERY == 0:
                    family = [process, *process.children(recursive=True)]
                most = max(most, sum(each.memory_info().rss for each in family))
            time.sleep(SAMPLE_SECONDS)
        seconds = time.perf_counter() - began
        assert process.returncode == 0, f"juse {arguments[0]} failed"
        output.seek(0)
        return Run(seconds, most / 1e6, output.read())
