#!/usr/bin/env python3
"""Run Juse from this checkout or USB folder, setting up whatever is missing. It needs only Python.

    python3 start.py demo                   or any other juse command
    python3 start.py test                   the tests; further arguments go to pytest
    python3 start.py usb PLATFORM FOLDER    make a folder that installs Juse with no network

The first run installs the pinned packages, into build/venv of a checkout. Later runs start at once
and need no network. Python 3.8 must be able to read this file, to be told that it is too old.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

# What constraints.txt has wheels for.
PYTHONS = ("3.11", "3.12", "3.13", "3.14")
INTEL_MAC_PYTHONS = PYTHONS[:3]
PROCESSORS = ("amd64", "x86_64", "arm64", "aarch64", "universal2")
OLDEST_MACOS, OLDEST_GLIBC = 14, (2, 28)
_DARWIN_AHEAD = 9  # Darwin 23 is macOS 14. Some Pythons are told a false number for macOS itself.

ROOT = Path(__file__).resolve().parent
PROJECT, CONSTRAINTS, WHEELS = ROOT / "pyproject.toml", ROOT / "constraints.txt", ROOT / "wheels"
IS_USB_FOLDER = not PROJECT.exists()
# A stick is slow, may be read-only, and is pulled out.
_PROGRAMS = Path(os.environ.get("LOCALAPPDATA") or Path.home() / ".local" / "share")
ENVIRONMENT = _PROGRAMS / "juse-program" if IS_USB_FOLDER else ROOT / "build" / "venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
DEBIAN_BROWSERS = ("chromium", "chromium-headless-shell")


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
    if problem := obstacle():
        sys.exit(problem)
    if IS_USB_FOLDER:
        install_from_usb_folder()
        return hand_over(["juse.cli.main", *(arguments or ["serve"])])
    make_environment(str(ROOT), with_pip=can_bundle_pip())
    if arguments[:1] == ["usb"]:
        install("the tools that fetch wheels", group("usb"))
        os.environ["PYTHONPATH"] = str(ROOT)
        return hand_over(["usb.folder", *arguments[1:]])
    install("Juse", ["--editable", "."])
    if arguments[:1] != ["test"]:
        return hand_over(["juse.cli.main", *arguments])
    install("the test tools", group("test"))
    if browser := provide_chromium():
        os.environ["JUSE_CHROMIUM"] = browser
    # Or each of the tests' hundreds of processes would compile Juse afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.chdir(ROOT)
    return hand_over(["pytest", *arguments[1:]])


def obstacle() -> str | None:
    """Why this Python or this system cannot run Juse, and what to do."""
    is_mac, version = sys.platform == "darwin", ".".join(map(str, sys.version_info[:2]))
    if is_mac and int(platform.release().split(".")[0]) - _DARWIN_AHEAD < OLDEST_MACOS:
        return f"Juse needs macOS {OLDEST_MACOS} or newer: update this Mac in System Settings."
    if sys.platform == "linux":
        library, release = platform.libc_ver()
        if library != "glibc" or tuple(map(int, release.split(".")[:2])) < OLDEST_GLIBC:
            return "This Linux is too old, or has no glibc: use Debian 10, Ubuntu 20.04 or newer."
    elif not is_mac and sys.platform != "win32":
        return "Juse does not run on this system: use Windows, macOS or Linux."
    pythons = INTEL_MAC_PYTHONS if is_mac and platform.machine() == "x86_64" else PYTHONS
    remedy = f"install Python {pythons[-1]} from python.org, and start Juse with that"
    if version not in pythons:
        return f"Juse needs Python {pythons[0]} to {pythons[-1]}, and this is {version}: {remedy}."
    if sys.maxsize < 2**32 or not sysconfig.get_platform().endswith(PROCESSORS):
        return f"Juse needs a 64-bit Python, on an Intel, AMD or Arm processor: {remedy}."
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return f"Juse does not run on a free-threaded Python: {remedy}."
    return None


def make_environment(facts: str, *, with_pip: bool) -> None:
    """Make the virtual environment, anew if `facts` or Python have changed."""
    step = Step("environment", f"{facts} {sys.base_prefix} {sys.version}")
    if not (step.is_done() and PYTHON.exists()):
        say(f"Setting Juse up in {ENVIRONMENT}.")
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt", with_pip=with_pip)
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
    if not installs(pip, requirements):
        sys.exit(f"Could not install {what}: see pip's message above, then run this again.")
    step.mark_done()


def install_from_usb_folder() -> None:
    """The folder has a pip of its own, since many a Linux has none."""
    juse, pip = (next(WHEELS.glob(f"{name}-*.whl"), None) for name in ("juse", "pip"))
    if not (juse and pip):
        sys.exit(f"Files are missing from {ROOT}: copy the whole folder again.")
    release = hashlib.sha256(juse.read_bytes() + CONSTRAINTS.read_bytes()).hexdigest()
    make_environment(release, with_pip=False)
    if (step := Step("Juse", release)).is_done():
        return
    say("Installing Juse. This happens once, and needs no network.")
    only_these = ["--no-index", "--find-links", WHEELS.name, "juse"]
    if not installs([PYTHON, pip / "pip", "--isolated"], only_these):
        sys.exit(
            "Could not install Juse: see pip's message above. If it finds no version of a package,"
            " this folder is for another Python or kind of computer: make one for this one."
        )
    step.mark_done()


def installs(pip: list[str | Path], requirements: list[str]) -> bool:
    """Only wheels: where one is lacking, pip would compile for an hour and then fail."""
    options = ["--only-binary=:all:", "--disable-pip-version-check", "--no-warn-script-location"]
    return succeeds([*pip, "install", *options, "--constraint", CONSTRAINTS.name, *requirements])


def group(name: str) -> list[str]:
    import tomllib  # New in Python 3.11.

    return list(tomllib.loads(PROJECT.read_text("utf-8"))["dependency-groups"][name])


def provide_chromium() -> str | None:
    """The path of a Chromium for the browser tests, or None once Playwright has its own."""
    download = Step("Chromium", CONSTRAINTS.read_text("utf-8"))
    if (browser := os.environ.get("JUSE_CHROMIUM") or chromium_on_path()) or download.is_done():
        return browser
    say("Installing Chromium for the browser tests.")
    if shutil.which("apt-get") and os.geteuid() == 0:
        os.environ["DEBIAN_FRONTEND"] = "noninteractive"
        succeeds(["apt-get", "update", "-qq"])
        succeeds(["apt-get", "install", "-qq", "--no-install-recommends", *DEBIAN_BROWSERS])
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
    # Ctrl-C reaches the command too, which must have time to finish, and gives the status.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Could not set Juse up in {ENVIRONMENT}: {error.strerror}.")
