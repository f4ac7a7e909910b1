import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from juse.web.service import running_service
from tests.footage import NetworkCamera
from tests.waiting import PATIENCE_SECONDS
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
def address(camera, script, tmp_path):
    """The address of a service that watches `camera`, and sees what `script` says."""
    with running_service(camera.url, 0, tmp_path, script) as address:
        yield address


@pytest.fixture(scope="module")
def chromium():
    """The one that JUSE_CHROMIUM names, or else the one on PATH, or else Playwright's own."""
    path = os.environ.get("JUSE_CHROMIUM") or shutil.which("chromium")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def page(chromium):
    """A laptop's browser window. A script error or a breach of the page's policy fails the test."""
    faults = []
    with chromium.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        yield page
    assert faults == []
