"""Nothing leaves the user's machine."""

import os
import subprocess
import sys

# Ends the process at the first attempt to look up or reach any address, before it is made.
WATCH = """
import os, sys

LOOK_UPS = ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr", "urllib.Request")
SENDINGS = ("socket.connect", "socket.sendto", "socket.sendmsg")

def watch(event, details):
    # On Windows, an event loop wakes itself through loopback.
    if event in LOOK_UPS or (event in SENDINGS and details[1] and details[1][0] != "127.0.0.1"):
        print(event, details, flush=True)
        os._exit(3)

sys.addaudithook(watch)
"""
MODELS = """
import numpy
from juse.vision.detection.finder import Finder
from juse.vision.detection.reader import Reader
from juse.vision.detection.survey import survey

survey(numpy.zeros((64, 64, 3), numpy.uint8), Finder(), Reader()).cards
assert "torch" not in sys.modules
"""
SERVICE = """
from pathlib import Path
from juse.web.services import Services
from juse.web.serving import running_service

with running_service(services := Services(Path(sys.argv[1])), 0, lan=True):
    assert services.lan.origin
"""


def run_watched(program, home):
    # The runtime's telemetry stays quiet of its own accord where it sees these.
    quiet_in = ("CI", "TF_BUILD", "JENKINS_URL", "ORT_DISABLE_TELEMETRY")
    environment = {name: value for name, value in os.environ.items() if name not in quiet_in}
    environment |= dict.fromkeys(("HOME", "LOCALAPPDATA"), str(home))
    command = [sys.executable, "-P", "-c", WATCH + program, home]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


def test_running_the_models_reaches_no_address_and_leaves_no_tracking_file(tmp_path):
    assert run_watched(MODELS, tmp_path) == (0, "", "")
    assert list(tmp_path.iterdir()) == []


def test_serving_the_network_and_finding_the_address_send_nothing(tmp_path):
    assert run_watched(SERVICE, tmp_path) == (0, "", "")
