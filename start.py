#!/usr/bin/env python3
"""Run Juse from this checkout, setting up whatever is missing. It needs only Python and pip.

    python3 start.py demo      or any other juse command
    python3 start.py test      the tests; further arguments go to pytest

The first run installs the pinned packages into build/venv. Later runs start at once and need no
network. Delete that folder to start afresh.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this file is the one that an old Python may be given)
    sys.exit(f"Juse needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")

import tomllib

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / "build" / "venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PROJECT, CONSTRAINTS = ROOT / "pyproject.toml", ROOT / "constraints.txt"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


class Step:
    """A step of the set-up, which stays done until the facts that it rests on change."""

    def __init__(self, name: str, facts: str) -> None:
        self._stamp = ENVIRONMENT / f"{name}.done"
        self._digest = hashlib.sha256(ascii(facts).encode()).digest()

    def is_done(self) -> bool:
        return self._stamp.exists() and self._stamp.read_bytes() == self._digest

    def mark_done(self) -> None:
        self._stamp.write_bytes(self._digest)


def main(arguments: list[str]) -> int:
    make_environment()
    install("Juse", ["--editable", "."])
    if arguments[:1] != ["test"]:
        return hand_over(["juse.cli.main", *arguments])
    groups = tomllib.loads(PROJECT.read_text("utf-8"))["dependency-groups"]
    install("the test tools", groups["test"])
    if browser := provide_chromium():
        os.environ["JUSE_CHROMIUM"] = browser
    os.chdir(ROOT)
    return hand_over(["pytest", *arguments[1:]])


def make_environment() -> None:
    """Make the virtual environment, anew if the checkout has moved or Python has changed."""
    step = Step("environment", f"{ROOT} {sys.base_prefix} {sys.version}")
    if not (step.is_done() and PYTHON.exists()):
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt", with_pip=can_bundle_pip())
        step.mark_done()


def install(what: str, requirements: list[str]) -> None:
    """Install pinned versions, unless that was done since the project's files last changed."""
    step = Step(what, PROJECT.read_text("utf-8") + CONSTRAINTS.read_text("utf-8"))
    if step.is_done():
        return
    say(f"Installing {what}. This happens once, and needs the internet.")
    pip: list[str | Path] = [PYTHON, "-m", "pip"]
    if not can_bundle_pip():
        pip = [sys.executable, "-m", "pip", "--python", PYTHON]
    options = ["--quiet", "--disable-pip-version-check", "--constraint", str(CONSTRAINTS)]
    if not succeeds([*pip, "install", *options, *requirements]):
        sys.exit(f"Could not install {what}: see pip's message above, then run this again.")
    step.mark_done()


def provide_chromium() -> str | None:
    """The path of a Chromium for the browser tests, or None once Playwright has its own."""
    download = Step("Chromium", CONSTRAINTS.read_text("utf-8"))
    if (browser := os.environ.get("JUSE_CHROMIUM") or chromium_on_path()) or download.is_done():
        return browser
    say("Installing Chromium for the browser tests.")
    if shutil.which("apt-get") and os.geteuid() == 0:
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        succeeds(["apt-get", "update", "-qq"])
        succeeds(["apt-get", "install", "-qq", "--no-install-recommends", "chromium"])
        if browser := chromium_on_path():
            return browser
    if not succeeds([PYTHON, "-m", "playwright", "install", "chromium"]):
        sys.exit("Could not install Chromium. Install it, or set JUSE_CHROMIUM to Chrome's path.")
    download.mark_done()
    return None


def chromium_on_path() -> str | None:
    """Ubuntu has a `chromium-browser` that only says to install a snap, so each one is tried."""
    for path in filter(None, map(shutil.which, BROWSERS)):
        if (
            os.name == "nt"
            or not subprocess.run([path, "--version"], capture_output=True).returncode
        ):
            return path
    return None


def can_bundle_pip() -> bool:
    """Debian's Python cannot put pip in a new environment, so the system's pip serves it."""
    return importlib.util.find_spec("ensurepip") is not None


def succeeds(command: list[str | Path]) -> bool:
    """Run a set-up step, keeping its output apart from what the juse command will print."""
    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode == 0


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def hand_over(module_and_arguments: list[str]) -> int:
    command = [str(PYTHON), "-P", "-m", *module_and_arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Could not set Juse up in {ENVIRONMENT}: {error.strerror}.")
