"""Film the page of `juse demo` up to its call, as the README's animation.

python -m support.call_animation
"""

import argparse
from base64 import b64decode
from io import BytesIO
from itertools import pairwise
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from support.chromium import whole_browser
from support.command import serving
from support.waiting import TIMEOUT_SECONDS

ANIMATION = Path(__file__).parents[1] / "docs" / "call.webp"
WINDOW, SIZE = {"width": 1280, "height": 720}, (896, 504)
LONGEST_FRAME_MS = 200  # Waits are cut to this, which keeps the film short.
CALL_MS = 5000


def painted_frames():
    """The second at which each was painted, and its JPEG."""
    frames = []
    with serving("demo", "--no-browser") as (_, link), sync_playwright() as playwright:
        browser = whole_browser(playwright)
        page = browser.new_page(viewport=WINDOW, reduced_motion="reduce")
        page.set_default_timeout(TIMEOUT_SECONDS * 1000)
        screen = page.context.new_cdp_session(page)

        def keep(frame):
            frames.append((frame["metadata"]["timestamp"], b64decode(frame["data"])))
            screen.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

        screen.on("Page.screencastFrame", keep)
        page.goto(link)
        page.get_by_text("Asha to play").wait_for()
        page.get_by_text("Tap for sound").first.click()
        screen.send("Page.startScreencast", {"format": "jpeg", "quality": 90})
        page.locator("#call[open]").wait_for()
        page.wait_for_timeout(2000)  # For the call's picture.
    return frames


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    times, jpegs = zip(*painted_frames(), strict=True)
    first, *rest = (Image.open(BytesIO(jpeg)).resize(SIZE, Image.LANCZOS) for jpeg in jpegs)
    shown = [min(round(1000 * (end - start)), LONGEST_FRAME_MS) for start, end in pairwise(times)]
    first.save(ANIMATION, save_all=True, append_images=rest, duration=[*shown, CALL_MS], quality=60)


if __name__ == "__main__":
    main()
