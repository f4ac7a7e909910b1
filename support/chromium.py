"""A Chromium for tests and benchmarks: one on PATH, or else Playwright's own."""

import os
import shutil

from playwright.sync_api import Browser, Playwright

# Without these, Chromium keeps calling its maker's servers.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
FRUGAL = [
    "--disable-gpu",
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--enable-low-end-device-mode",
]


def whole_browser(playwright: Playwright, *flags: str) -> Browser:
    """As people have it."""
    return playwright.chromium.launch(
        channel="chromium", executable_path=_path(), args=[*QUIET, *flags]
    )


def lightest_browser(playwright: Playwright) -> Browser:
    """The headless shell shows a page for half the work, but can give it no camera."""
    path = shutil.which("chromium-headless-shell") or _path()
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, *FRUGAL])


def _path() -> str | None:
    return os.environ.get("JUSE_CHROMIUM") or shutil.which("chromium")
