import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.routing import Rule

from juse.web.live.settings import TableSettings
from juse.web.services import Services
from juse.web.serving import running_service
from support.chromium import lightest_browser
from support.footage import NetworkCamera
from support.guests import LAPTOP_COOKIE
from support.waiting import TIMEOUT_SECONDS
from tests.web.script import Script


@pytest.fixture(autouse=True, scope="session")
def _routes_compiled_once():
    """Hundreds of services have the same routes, and compiling them is most of their start."""
    compile_builder, builders = Rule._compile_builder, {}

    def remembered(rule, append_unknown):
        key = rule.rule, str(rule.defaults), append_unknown
        if key not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Rule, "_compile_builder", remembered)
        yield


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


@pytest.fixture(scope="session")
def playwright():
    expect.set_options(timeout=TIMEOUT_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(playwright):
    return lightest_browser(playwright)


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
