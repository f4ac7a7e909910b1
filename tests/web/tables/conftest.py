from contextlib import closing

import pytest

from juse.web.house import House


@pytest.fixture
def home(script, tmp_path):
    """A house that is not served, for tests that need no route."""
    with closing(House(tmp_path / "home", watcher=script)) as house:
        yield house
