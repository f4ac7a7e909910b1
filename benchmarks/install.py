"""Install the project in several ways at once, and use each outside the checkout.

python -m benchmarks.install [wheel] [git] [lowest] [newest] [--python PYTHON]

`wheel` and `git` take the pinned libraries, and `git` takes the last commit. `lowest` and `newest`
are the wheel with those ends of what pyproject.toml allows. Installing needs a package index. Every
process of Juse then ends at its first attempt to reach anything but this machine.
"""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from juse.cli.demo import VIDEO
from start import CONSTRAINTS, PROJECT, ROOT
from support.main_job import import_export_and_delete, started, watch_for_the_call
from usb.folder import build_wheel

UV = [sys.executable, "-m", "uv", "--quiet", "--no-config"]
PINNED = ["--constraint", CONSTRAINTS, "--compile-bytecode"]
WAYS = {
    "wheel": PINNED,
    "git": PINNED,
    "lowest": ["--resolution", "lowest-direct", "--requirements", PROJECT],
    "newest": [],
}
# What an installed Juse must hold, of the files that git has in its folders.
NOT_INSTALLED = re.compile(r"^models/checkpoints/|^web/demo/demo\.(json|txt)$|\.pot$")
# Run by Python as it starts, so that it holds in child processes too.
WATCHDOG = """
import os, sys

def watch(event, details):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        target = details[1] if event in ("socket.connect", "socket.sendto") else details
        if isinstance(target, tuple) and target[0] not in ("127.0.0.1", "localhost"):
            print("It tried to reach", target, file=sys.stderr, flush=True)
            os._exit(3)

sys.addaudithook(watch)
"""


def try_out(wheel: Path, python: str, way: str) -> None:
    scratch = wheel.parent / way
    environment = scratch / "environment"
    subprocess.run([*UV, "venv", "--python", python, environment], check=True)
    options = ["--python", environment, "--only-binary=:all:", *WAYS[way]]
    requirement = f"git+{ROOT.as_uri()}" if way == "git" else wheel
    subprocess.run([*UV, "pip", "install", *options, requirement], check=True)
    [packages] = environment.glob("lib/*/site-packages")
    assert not (packages / "torch").exists()
    if WAYS[way] is PINNED:
        assert not (missing := _missing_from(packages / "juse")), f"not installed: {missing}"
        sizes = [path.lstat().st_size for path in environment.rglob("*") if not path.is_dir()]
        print(f"{way}: {sum(sizes) / 1e6:.0f} MB installed, with its libraries and their bytecode")
    (packages / "juse_watchdog.py").write_text(WATCHDOG)
    (packages / "juse_watchdog.pth").write_text("import juse_watchdog")
    _use(environment / "bin" / "juse", scratch)
    print(f"{way}: a table calls its foul, and a video is imported, exported and deleted")


def _missing_from(installed: Path) -> list[str]:
    folders = [marker.parent.name for marker in ROOT.glob("*/py.typed")]
    listing = ["git", "ls-tree", "-r", "--name-only", "HEAD", *folders]
    files = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    return [f for f in files if not (NOT_INSTALLED.search(f) or (installed / f).exists())]


def _use(juse: Path, scratch: Path) -> None:
    """A table plays a file at the computer's own pace, so a busy one misses nothing."""
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    where = {"cwd": scratch, "env": variables | {"JUSE_DATA": str(scratch / "data")}}
    with started([juse, "serve", "--lan", "--source", VIDEO], **where) as laptop:
        watch_for_the_call(laptop)
        laptop.ask("/page/tables/1", method="DELETE")
        import_export_and_delete(laptop)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="*", metavar="|".join(WAYS), default=list(WAYS))
    parser.add_argument("--python", default=sys.executable, help="the one to install into")
    args = parser.parse_args()
    if set(args.ways) - set(WAYS):
        parser.error(f"the ways to install are {', '.join(WAYS)}")
    with TemporaryDirectory() as scratch, ThreadPoolExecutor() as threads:
        list(threads.map(partial(try_out, build_wheel(Path(scratch)), args.python), args.ways))


if __name__ == "__main__":
    main()
