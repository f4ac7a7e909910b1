"""Recorded video: written so that a crash keeps it, and held under a cap."""

from juse.web.footage.allowance import Status
from juse.web.footage.archive import Footage
from juse.web.footage.catalogue import Stretch, clip_url
from juse.web.footage.recorder import Recorder
from juse.web.footage.routes import install

__all__ = ["Footage", "Recorder", "Status", "Stretch", "clip_url", "install"]
