"""Nothing leaves the user's machine."""

import os
import subprocess
import sys

# Ends the process at the first attempt to look up or reach any address, before it is made.
WATCHED = """
import os, sys

def watch(event, details):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "urllib.Request"):
        print(event, details, flush=True)
        os._exit(3)

sys.addaudithook(watch)
import numpy
from juse.vision.finder import Finder
from juse.vision.reader import Reader
from juse.vision.survey import survey

survey(numpy.zeros((64, 64, 3), numpy.uint8), Finder(), Reader())
assert not [name for name, module in sys.modules.items() if module and "telemetry.ut" in name]
assert "torch" not in sys.modules
"""


def test_running_the_models_reaches_no_address_and_leaves_no_tracking_file(tmp_path):
    # The runtime's telemetry stays quiet of its own accord where it sees these.
    quiet_in = ("CI", "TF_BUILD", "JENKINS_URL")
    environment = {name: value for name, value in os.environ.items() if name not in quiet_in}
    environment |= dict.fromkeys(("HOME", "LOCALAPPDATA"), str(tmp_path))
    done = subprocess.run(
        [sys.executable, "-P", "-c", WATCHED], env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert list(tmp_path.iterdir()) == []
