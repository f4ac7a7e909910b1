"""A Chromium for tests and benchmarks: one on PATH, or else Playwright's own."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, expect, sync_playwright

from support.waiting import TIMEOUT_SECONDS

# Without these, Chromium keeps calling its maker's servers.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def whole_browser(*flags: str) -> Iterator[Browser]:
    """As people have it. JUSE_CHROMIUM may name it."""
    path = os.environ.get("JUSE_CHROMIUM") or shutil.which("chromium")
    expect.set_options(timeout=TIMEOUT_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            channel="chromium", executable_path=path, args=[*QUIET, *flags]
        )


@contextmanager
def lightest_browser() -> Iterator[Browser]:
    """The headless shell shows a page for half the work, but can give it no camera."""
    choices = shutil.which("chromium-headless-shell"), os.environ.get("JUSE_CHROMIUM")
    path = next(filter(None, choices), shutil.which("chromium"))
    expect.set_options(timeout=TIMEOUT_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, "--disable-gpu"])
