"""Make a folder from which Juse installs and starts with a double click, and no network."""

import argparse
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from start import CONSTRAINTS, PROJECT, ROOT, WHEELS
from usb.platforms import PLATFORMS, Platform

LAUNCHERS = Path(__file__).parent / "launchers"
LAUNCHER_NAMES = {
    "Windows": "Start Juse.bat",
    "Darwin": "Start Juse.command",
    "Linux": "start-juse.sh",
}
_PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]


def make_folder(folder: Path, platform: Platform, pythons: list[str]) -> None:
    """The launcher comes last, so that half a folder cannot be started."""
    wheels = folder.absolute() / WHEELS.name
    build_wheel(wheels)
    for python in pythons:
        options = [f"--platform={tag}" for tag in platform.wheel_tags()]
        options += [f"--python-version={python}", f"--dest={wheels}", "--only-binary=:all:"]
        wanted = ["--no-deps", "--constraint", CONSTRAINTS.name, "pip"]
        command = [*_PIP, "download", *options, *wanted, *platform.requirements(python)]
        subprocess.run(command, cwd=ROOT, check=True)
    named = (ROOT / name for name in ("start.py", "README.md", "LICENSE", CONSTRAINTS.name))
    for path in (*named, *ROOT.glob("docs/**/*.*")):
        copy = folder / path.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    _write_launcher(folder / LAUNCHER_NAMES[platform.system], pythons)


def _write_launcher(launcher: Path, pythons: list[str]) -> None:
    """With the line ends of the computer that it is for."""
    name, newline = ("windows.bat", "\r\n") if launcher.suffix == ".bat" else ("unix.sh", "\n")
    script = (LAUNCHERS / name).read_text("utf-8").replace("@PYTHONS@", " ".join(pythons[::-1]))
    launcher.write_text(script, "utf-8", newline=newline)
    with suppress(OSError):  # A stick's file system may have no permissions.
        launcher.chmod(0o755)


def build_wheel(folder: Path) -> Path:
    """From a copy, since setuptools would put in what an earlier build left in build/."""
    with TemporaryDirectory() as source:
        for marker in ROOT.glob("*/py.typed"):
            shutil.copytree(marker.parent, Path(source, marker.parent.name))
        for path in (PROJECT, ROOT / "README.md", ROOT / "LICENSE"):
            shutil.copy(path, source)
        subprocess.run([*_PIP, "wheel", "--quiet", "--no-deps", "-w", folder, source], check=True)
    return next(folder.glob("juse-*.whl"))


def main() -> None:
    parser = argparse.ArgumentParser(prog="start.py usb", description=__doc__)
    parser.add_argument("platform", choices=PLATFORMS, help="the computer that will run Juse")
    parser.add_argument("folder", type=Path, help="a new or empty folder, as on a USB stick")
    parser.add_argument(
        "--python", metavar="3.N", help="that computer's Python (default: all that Juse runs on)"
    )
    args = parser.parse_args()
    platform, folder = PLATFORMS[args.platform], args.folder
    if args.python not in (None, *platform.pythons):
        parser.error(f"on {args.platform}, Juse runs on Python {', '.join(platform.pythons)}")
    pythons = [args.python] if args.python else list(platform.pythons)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            sys.exit(f"{folder} is not empty: name a new folder.")
        make_folder(folder, platform, pythons)
    except OSError as error:
        sys.exit(f"Could not write to {folder}: {error.strerror}.")
    except subprocess.CalledProcessError:
        sys.exit(f"Could not fetch the wheels: see above, delete {folder}, and run this again.")
    launcher = LAUNCHER_NAMES[platform.system]
    print(f'{folder} is ready. On the other computer, double-click "{launcher}" in it.')
    print(f"If that computer has no Python, take the installer of {pythons[-1]} along.")


if __name__ == "__main__":
    main()
