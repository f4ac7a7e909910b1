"""Which webcams this computer has. Run as a program, it prints them as JSON."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import cv2

from juse.vision.sources.camera import CONNECT_SECONDS

# Linux renumbers a webcam that is plugged in again, and keeps its link here the same.
_LASTING_LINKS = Path("/dev/v4l/by-id")
# On Windows, Media Foundation takes many seconds to open a webcam and ignores MJPEG.
_DRIVERS = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION, "linux": cv2.CAP_V4L2}
DRIVER = _DRIVERS.get(sys.platform, cv2.CAP_ANY)
"""Each driver numbers webcams in its own way, so the same one must list and open them."""


class Webcam(NamedTuple):
    source: str
    name: str


def list_webcams() -> list[Webcam]:
    """None is opened. The drivers are asked in another process, since one may hang or crash."""
    try:
        listing = subprocess.run(
            [sys.executable, "-P", "-m", "juse.vision.sources.webcams"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=CONNECT_SECONDS,
            check=True,
        )
        return [Webcam(*row) for row in json.loads(listing.stdout)]
    except (subprocess.SubprocessError, ValueError):
        return [Webcam("0", "Camera 0")]  # The likeliest. Its preview will tell.


def _ask_drivers() -> list[Webcam]:
    from cv2_enumerate_cameras import enumerate_cameras  # On macOS it loads AVFoundation.

    links = {str(link.resolve()): str(link) for link in _LASTING_LINKS.glob("*")}
    found = sorted(enumerate_cameras(DRIVER), key=lambda camera: camera.index)
    return [
        Webcam(links.get(camera.path, str(camera.index)), camera.name or f"Camera {camera.index}")
        for camera in found
    ]


if __name__ == "__main__":
    print(json.dumps(_ask_drivers()))
