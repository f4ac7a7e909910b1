"""Pages whose script must wait for the service."""

import re

import pytest


@pytest.mark.parametrize(
    "path", ["setup", "games", "games/1", "learn", "learn/practice", "rules-editor?game=juse"]
)
def test_no_button_is_offered_before_it_works(page, address, path):
    unanswered = re.compile(r"/page/(?!catalogue|visitor)")
    page.route(unanswered, lambda route: None)
    with page.expect_request(unanswered):
        page.goto(address + path)
    assert page.locator("main button").count() > 0
    assert page.locator("main button:visible").count() == 0
