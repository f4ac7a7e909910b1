"""Which webcams this computer has. Run as a program, it prints them as JSON."""

import hashlib
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import cv2

from juse.vision.sources.camera import CONNECT_SECONDS, WEBCAM_PREFIX, camera_name

# Linux renumbers a webcam that is plugged in again, and keeps its link here the same.
_LASTING_LINKS = Path("/dev/v4l/by-id")
# On Windows, Media Foundation takes many seconds to open a webcam and ignores MJPEG.
_DRIVERS = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION, "linux": cv2.CAP_V4L2}
DRIVER = _DRIVERS.get(sys.platform, cv2.CAP_ANY)
"""Each driver numbers webcams in its own way, so the same one must list and open them."""


class Webcam(NamedTuple):
    """`source` stays with the device. Its number does not, when others come and go."""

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
        return [Webcam("0", camera_name(0))]  # The likeliest. Its preview will tell.


def device_of(address: int | str) -> int | str | None:
    """What the driver now knows that webcam as. None if it is not connected."""
    if not str(address).startswith(WEBCAM_PREFIX):
        return address
    return next((number for number, each in _ask_driver() if each.source == address), None)


def _ask_driver() -> Iterator[tuple[int, Webcam]]:
    from cv2_enumerate_cameras import enumerate_cameras  # On macOS it loads AVFoundation.

    links = {str(link.resolve()): str(link) for link in _LASTING_LINKS.glob("*")}
    for camera in sorted(enumerate_cameras(DRIVER), key=lambda camera: camera.index):
        digest = hashlib.sha256(ascii(f"{camera.name} {camera.path}").encode()).hexdigest()
        source = links.get(camera.path, WEBCAM_PREFIX + digest[:12])
        yield camera.index, Webcam(source, camera.name or f"Camera {camera.index}")


if __name__ == "__main__":
    print(json.dumps([webcam for _, webcam in _ask_driver()]))
