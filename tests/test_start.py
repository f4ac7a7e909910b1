"""`start.py`, and what it rests on. Installing itself is tried by `benchmarks.install`."""

import ast
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from types import SimpleNamespace

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import start


@pytest.mark.parametrize(
    ("system", "release", "build", "python", "advice"),
    [
        ("win32", "11", "win-amd64", (3, 14), None),
        ("win32", "11", "win32", (3, 13), "64-bit Python"),
        ("win32", "11", "win-amd64", (3, 15), "this is 3.15: install Python 3.14"),
        ("darwin", "23.6.0", "macosx-11.0-arm64", (3, 14), None),
        ("darwin", "25.0.0", "macosx-11.0-arm64", (3, 9), "this is 3.9: install Python 3.14"),
        ("darwin", "23.6.0", "macosx-11.0-x86_64", (3, 14), "this is 3.14: install Python 3.13"),
        ("darwin", "22.6.0", "macosx-11.0-arm64", (3, 13), "needs macOS 14"),
        ("linux", "2.28", "linux-aarch64", (3, 11), None),
        ("linux", "2.17", "linux-x86_64", (3, 11), "Linux is too old"),
        ("linux", "2.36", "linux-riscv64", (3, 11), "Intel, AMD or Arm"),
        ("freebsd14", "14.1", "freebsd-14.1-amd64", (3, 11), "use Windows, macOS or Linux"),
    ],
)
def test_a_computer_that_cannot_work_is_told_what_to_do(
    monkeypatch, system, release, build, python, advice
):
    facts = {
        "sys": SimpleNamespace(platform=system, version_info=python, maxsize=2**63 - 1),
        "sysconfig": SimpleNamespace(get_platform=lambda: build, get_config_var={}.get),
        "platform": SimpleNamespace(
            release=lambda: release,
            libc_ver=lambda: ("glibc", release),
            machine=lambda: build.rpartition("-")[2],
        ),
    }
    for name, stand_in in facts.items():
        monkeypatch.setattr(start, name, stand_in)
    assert advice in start.obstacle() if advice else start.obstacle() is None


def test_half_a_usb_folder_says_so(tmp_path):
    copy = shutil.copy(start.ROOT / "start.py", tmp_path)
    done = subprocess.run([sys.executable, copy], capture_output=True, text=True)
    assert done.stderr == f"Files are missing from {tmp_path}: copy the whole folder again.\n"


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_library_that_playing_imports_is_declared():
    needs = tomllib.loads(start.PROJECT.read_text("utf-8"))["project"]["dependencies"]
    declared = {canonicalize_name(Requirement(each).name) for each in needs}
    sources = (path for each in start.ROOT.glob("*/py.typed") for path in each.parent.rglob("*.py"))
    played = (path for path in sources if "training" not in path.parts and path.name != "yolo.py")
    imported = {name for path in played for name in imported_by(path)}
    makers = packages_distributions() | {"AVFoundation": ["pyobjc-framework-avfoundation"]}
    libraries = imported - sys.stdlib_module_names - {"juse"}
    assert [n for n in libraries if declared.isdisjoint(map(canonicalize_name, makers[n]))] == []
