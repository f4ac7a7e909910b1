from contextlib import closing

import pytest

from juse.web.services import Services


@pytest.fixture
def home(script, tmp_path):
    """Services that are not served, for tests that need no route."""
    with closing(Services(tmp_path / "home", watcher=script)) as services:
        yield services
