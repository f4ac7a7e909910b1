"""Install the committed project as a wheel and from its git URL, and use it outside the checkout.

python -m benchmarks.install [wheel] [git]

Installing needs a package index. Every process of Juse then ends at its first attempt to reach
anything but this machine.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

from support.guests import Guest
from support.waiting import wait_for

CHECKOUT = Path(__file__).resolve().parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
# What an installed Juse must hold, of the files that git has in its folders.
NOT_INSTALLED = re.compile(r"^models/checkpoints/|^web/demo/demo\.(json|txt)$")
# Run by Python as it starts, so that it holds in child processes too.
WATCHDOG = """
import os, sys

def watch(event, details):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        target = details[1] if event in ("socket.connect", "socket.sendto") else details
        if target[0] not in ("127.0.0.1", "localhost"):
            print("It tried to reach", target, file=sys.stderr, flush=True)
            os._exit(3)

sys.addaudithook(watch)
"""


def try_out(way: str, scratch: Path) -> None:
    environment = scratch / "environment"
    venv.create(environment, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": environment, "platbase": environment})
    scripts, packages = Path(paths["scripts"]), Path(paths["purelib"])
    requirement = _wheel(scratch) if way == "wheel" else f"git+{CHECKOUT.as_uri()}"
    pins = ["--constraint", CHECKOUT / "constraints.txt"]
    subprocess.run([*PIP, "--python", environment, "install", *pins, requirement], check=True)
    sizes = [path.lstat().st_size for path in environment.rglob("*") if not path.is_dir()]
    assert not (packages / "torch").exists()
    assert not (missing := _missing_from(packages / "juse")), f"not installed: {missing}"
    (packages / "juse_watchdog.py").write_text(WATCHDOG)
    (packages / "juse_watchdog.pth").write_text("import juse_watchdog")
    print(f"{way}: {sum(sizes) / 1e6:.0f} MB installed, with its libraries and their bytecode")
    _use(scripts / "juse", packages / "juse", scratch)
    print(f"{way}: analyze, demo and serve all work, and reach for no network")


def _wheel(scratch: Path) -> str:
    """From a clone, so that nothing uncommitted or left over from a build gets in."""
    subprocess.run(["git", "clone", "--quiet", CHECKOUT, scratch / "clone"], check=True)
    subprocess.run([*PIP, "wheel", "--no-deps", "-w", scratch, scratch / "clone"], check=True)
    return str(next(scratch.glob("juse-*.whl")))


def _missing_from(installed: Path) -> list[str]:
    folders = [marker.parent.name for marker in CHECKOUT.glob("*/py.typed")]
    listing = ["git", "ls-tree", "-r", "--name-only", "HEAD", *folders]
    files = subprocess.check_output(listing, cwd=CHECKOUT, text=True).splitlines()
    return [f for f in files if not (NOT_INSTALLED.search(f) or (installed / f).exists())]


def _use(juse: Path, installed: Path, scratch: Path) -> None:
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    where = {"cwd": scratch, "env": variables | {"JUSE_DATA": str(scratch / "data")}, "text": True}
    video = installed / "web" / "demo" / "demo.mp4"
    analysis = subprocess.check_output(
        [juse, "analyze", video, "--game", "juse", "--json"], **where
    )
    assert [foul["kind"] for foul in json.loads(analysis)["fouls"]] == ["missed-centre"]
    for command in (["demo", "--no-browser"], ["serve", "--lan", "--source", video]):
        arguments = [juse, *command, "--port", "0"]
        with subprocess.Popen(arguments, stdout=subprocess.PIPE, **where) as process:
            try:
                assert process.stdout
                _watch_for_a_call(Guest(re.findall(r"http://\S+", process.stdout.readline())[0]))
            finally:
                process.terminate()


def _watch_for_a_call(laptop: Guest) -> None:
    for path in ("/tables/1", "/setup", "/games", "/learn", "/rules/juse", "/settings"):
        assert laptop.ask(path).status == 200, path
    with laptop.socket() as socket:
        socket.join()
        socket.call("watch", 1)
    wait_for(lambda: laptop.ask("/api/v1/tables/1").json["game"]["calls"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ways", nargs="*", metavar="wheel|git", default=["wheel", "git"])
    ways = parser.parse_args().ways
    if set(ways) - {"wheel", "git"}:
        parser.error("the ways to install are wheel and git")
    for way in ways:
        with TemporaryDirectory() as scratch:
            try_out(way, Path(scratch))
    return 0


if __name__ == "__main__":
    sys.exit(main())
