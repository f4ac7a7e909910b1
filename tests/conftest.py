import gc
from collections import Counter

import pytest

import support.guests  # noqa: F401  It sets the secret of every service.
from juse.vision.tuning import tune_process


def pytest_configure():
    tune_process()


@pytest.fixture(autouse=True, scope="session")
def _no_data_of_the_user(tmp_path_factory):
    """No command that a test runs may read or write the decks and games of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUSE_DATA", str(tmp_path_factory.mktemp("data")))
        yield


def pytest_collection_modifyitems(items):
    """The files with the fewest tests have the slowest, which would keep one core at the end."""
    counts = Counter(item.path for item in items)
    items.sort(key=lambda item: counts[item.path])
    gc.freeze()  # The tests themselves are no garbage, and need not be searched for any.


def pytest_runtest_setup():
    """Tests have memory to spare. Each command that runs in their process sets this back."""
    gc.set_threshold(100_000)
