"""The kinds of computer that Juse installs on. Run as a program, it checks that each has wheels."""

import subprocess
import sys
import tomllib
from functools import cache
from typing import NamedTuple

from packaging import tags
from packaging.markers import Environment, default_environment
from packaging.pylock import PackageWheel, Pylock

from start import CONSTRAINTS, INTEL_MAC_PYTHONS, OLDEST_GLIBC, OLDEST_MACOS, PROJECT, PYTHONS, ROOT

_SYS_PLATFORMS = {"Windows": "win32", "Darwin": "darwin", "Linux": "linux"}


class Platform(NamedTuple):
    """`system` and `machine` are as Python's `platform` gives them there."""

    system: str
    machine: str
    pythons: tuple[str, ...] = PYTHONS

    def wheel_tags(self) -> list[str]:
        """Those that its oldest release takes."""
        if self.system == "Windows":
            return [f"win_{self.machine.lower()}"]
        if self.system == "Darwin":
            return list(tags.mac_platforms((OLDEST_MACOS, 0), self.machine))
        glibcs = [f"_2_{minor}" for minor in range(OLDEST_GLIBC[1], 4, -1)]
        return [f"manylinux{glibc}_{self.machine}" for glibc in (*glibcs, "2014")]

    def requirements(self, python: str) -> list[str]:
        """Each package that Juse needs there, pinned. Exits if one has no wheel.

        pip cannot tell: it reads every marker as of the computer that it runs on.
        """
        version, platforms = tuple(map(int, python.split("."))), self.wheel_tags()
        accepted = [
            *tags.cpython_tags(version, ["cp" + python.replace(".", "")], platforms),
            *tags.compatible_tags(version, platforms=platforms),
        ]
        chosen = list(_lock().select(environment=self._markers(python), tags=accepted))
        if sources := [each.name for each, file in chosen if not isinstance(file, PackageWheel)]:
            sys.exit(f"{sources} lack wheels for Python {python} on {self.system} {self.machine}.")
        return [f"{each.name}=={each.version}" for each, _ in chosen]

    def _markers(self, python: str) -> Environment:
        return {
            **default_environment(),
            "os_name": "nt" if self.system == "Windows" else "posix",
            "sys_platform": _SYS_PLATFORMS[self.system],
            "platform_system": self.system,
            "platform_machine": self.machine,
            "python_version": python,
            "python_full_version": f"{python}.0",
        }


PLATFORMS = {
    "windows": Platform("Windows", "AMD64"),
    "windows-arm": Platform("Windows", "ARM64"),
    "mac": Platform("Darwin", "arm64"),
    "mac-intel": Platform("Darwin", "x86_64", INTEL_MAC_PYTHONS),
    "linux": Platform("Linux", "x86_64"),
    "linux-arm": Platform("Linux", "aarch64"),
}


@cache
def _lock() -> Pylock:
    """Every file that the index has of the pinned versions."""
    command = [sys.executable, "-m", "uv", "pip", "compile", PROJECT.name, "--quiet", "--universal"]
    command += ["--constraint", CONSTRAINTS.name, "--format", "pylock.toml"]
    written = subprocess.check_output(command, cwd=ROOT, encoding="utf-8")
    return Pylock.from_dict(tomllib.loads(written))


def main() -> None:
    pins = {line.split()[0] for line in CONSTRAINTS.read_text("utf-8").splitlines()}
    for name, platform in PLATFORMS.items():
        for python in platform.pythons:
            if unpinned := set(platform.requirements(python)) - pins:
                sys.exit(f"{sorted(unpinned)} are not pinned: run the command in {CONSTRAINTS}.")
        print(f"{name} has every wheel for Python {', '.join(platform.pythons)}.")


if __name__ == "__main__":
    main()
