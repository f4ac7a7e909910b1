from contextlib import closing

import pytest

from juse.web.services import Services


@pytest.fixture
def home(tmp_path):
    with closing(Services(tmp_path / "home")) as services:
        yield services


@pytest.fixture
def away(tmp_path):
    """A second installation."""
    with closing(Services(tmp_path / "away")) as services:
        yield services
