import psutil
import pytest

from juse.web.imports import job_runner
from tests.web.library.client import LibraryClient


@pytest.fixture
def library(address):
    return LibraryClient(address)


@pytest.fixture(autouse=True)
def _usual_priority(monkeypatch, request):
    """On a machine that is never idle, an import would never end."""
    if "idle" not in request.node.name:
        monkeypatch.setattr(job_runner, "LOWEST_PRIORITY", psutil.Process().nice())
