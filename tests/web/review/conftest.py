import pytest

from juse.web.review import shift
from tests.web.review.librarian import Librarian


@pytest.fixture
def library(address):
    return Librarian(address)


@pytest.fixture(autouse=True)
def _usual_priority(monkeypatch, request):
    """On a machine that is never idle, an import would never end."""
    if "idle" not in request.node.name:
        monkeypatch.setattr(shift, "lower_priority", lambda process: None)
