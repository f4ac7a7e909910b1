"""Running the `juse` command as a user does, in a process of its own."""

import os
import subprocess
import sys
from contextlib import contextmanager

from support.waiting import TIMEOUT_SECONDS

JUSE = [sys.executable, "-P", "-m", "juse.cli.main"]


def juse(*arguments, **environment):
    return subprocess.run(
        [*JUSE, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
        timeout=TIMEOUT_SECONDS,
    )


@contextmanager
def serving(*arguments, **environment):
    """Start `juse serve` or `juse demo`, and give its process and the referee's link."""
    with subprocess.Popen(
        [*JUSE, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | environment,
    ) as process:
        try:
            address = process.stdout.readline()
            assert address, process.stderr.read()
            yield process, process.stdout.readline().split()[-1]
        finally:
            process.terminate()
