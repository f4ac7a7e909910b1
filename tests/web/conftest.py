import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from juse.web.live.settings import TableSettings
from juse.web.services import Services
from juse.web.serving import running_service
from support.footage import NetworkCamera
from support.guests import LAPTOP_COOKIE
from support.waiting import TIMEOUT_SECONDS
from tests.web.script import Script

# Without these, Chromium keeps calling its maker's servers.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture
def script():
    return Script()


@pytest.fixture
def camera():
    with NetworkCamera() as camera:
        yield camera


@pytest.fixture
def service(script, tmp_path):
    services = Services(tmp_path / "services", watcher=script)
    with running_service(services, 0) as address:
        yield services, address


@pytest.fixture
def services(service):
    """A running service with no table open. Its tables see what `script` says."""
    return service[0]


@pytest.fixture
def address(service):
    """That of `services`, with a slash at its end."""
    return service[1]


@pytest.fixture
def table(services, camera):
    """A table of Juse in `services`, on a network camera."""
    return services.tables.open(TableSettings(source=camera.url, record=False))


@pytest.fixture(scope="module")
def chromium():
    """The one that JUSE_CHROMIUM names, or else the one on PATH, or else Playwright's own."""
    path = os.environ.get("JUSE_CHROMIUM") or shutil.which("chromium")
    expect.set_options(timeout=TIMEOUT_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(chromium):
    """A laptop's browser window. A script error or a breach of the page's policy fails the test."""
    faults = []
    with chromium.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        context.add_cookies([LAPTOP_COOKIE])
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        yield page
    assert faults == []
