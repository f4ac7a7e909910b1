from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from juse.web.live.settings import TableSettings
from juse.web.server import sleep_guard
from support.waiting import wait_for


@pytest.fixture
def locks(monkeypatch):
    """What has become of each lock that the system was asked for."""
    locks = []

    @contextmanager
    def running(on_fail):
        locks.append("held")
        yield
        locks[-1] = "let go"

    monkeypatch.setattr(sleep_guard, "keep", SimpleNamespace(running=running))
    monkeypatch.setattr(sleep_guard, "LOOK_SECONDS", 0.01)
    return locks


def test_the_computer_stays_awake_while_a_table_is_open_or_an_import_runs(
    locks, services, monkeypatch
):
    table = services.tables.open(TableSettings(names=("Asha", "Bimal")))
    wait_for(lambda: locks == ["held"])
    services.tables.close(table.id)
    wait_for(lambda: locks == ["let go"])
    monkeypatch.setattr(type(services.jobs), "is_working", True)
    wait_for(lambda: locks == ["let go", "held"])
