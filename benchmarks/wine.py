"""Use a USB folder for Windows under Wine, by its launcher, on a computer that has only Python.

python3 start.py usb windows FOLDER --python 3.11
micromamba create -p PYTHON --platform win-64 -c conda-forge python=3.11
python -m benchmarks.wine FOLDER PYTHON

Later Pythons ask WMI for the platform, which Wine 8 lacks. Wine has no webcam.
"""

import argparse
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from juse.cli.demo import VIDEO
from support.footage import NetworkCamera
from support.main_job import import_export_and_delete, started, watch_for_the_call
from support.rtsp import RtspCamera
from usb.folder import LAUNCHER_NAMES


def try_out(folder: Path, python: Path, scratch: Path) -> None:
    os.environ.pop("PYTHONPATH", None)
    os.environ.update(
        WINEPREFIX=str(scratch / "windows"),
        WINEPATH=f"Z:{python}",
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe=d;mscoree,mshtml=",
        JUSE_DATA=f"Z:{scratch / 'data'}",
    )
    subprocess.run(["wine", "winecfg", "-v", "win10"], check=True, stderr=subprocess.DEVNULL)
    os.chdir(folder)
    juse = ["wine", "cmd", "/c", LAUNCHER_NAMES["Windows"]]

    def output_of(*arguments: str) -> str:
        pipes = {"input": "", "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        return subprocess.run([*juse, *arguments], errors="replace", **pipes).stdout

    with started([*juse, "demo"]) as laptop:
        watch_for_the_call(laptop)
    print("It installs, and the demo reaches its call.")
    for kind in (RtspCamera, NetworkCamera):
        with kind() as camera:
            assert "frames a second" in (said := output_of("doctor", "--source", camera.url)), said
    print("Live RTSP and MJPEG cameras give pictures.")
    with NetworkCamera() as camera:
        camera.recording = VIDEO
        with started([*juse, "serve", "--source", camera.url]) as laptop:
            watch_for_the_call(laptop)
            assert "already running" in (said := output_of("serve", "--port", "0")), said
    print("An H.264 stream is followed to its call, and a second service is refused.")
    assert any(scratch.glob("data/**/*.mp4")) and not any(scratch.glob("data/*-wal"))
    print("After Ctrl-C there is a recording, and the database has been closed.")
    with started([*juse, "serve"]) as laptop:
        laptop.ask("/page/tables/1", method="DELETE")
        before = set(scratch.glob("data/**/*.mp4"))
        import_export_and_delete(laptop)
    assert set(scratch.glob("data/**/*.mp4")) <= before
    print("A video is imported, exported in every format, imported again, and deleted.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="one that `start.py usb windows` made")
    parser.add_argument("python", type=Path, help="the folder of a Python for Windows")
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        try_out(args.folder.absolute(), args.python.absolute(), Path(scratch))


if __name__ == "__main__":
    main()
