"""The whole product: the demo video's pixels, the shipped models, and an alert in Chromium."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.command import serving

# The number of distinct colours in the camera's canvas, which is 1 while it is blank.
COLOURS = """canvas => new Set(new Uint32Array(
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer
)).size"""


def test_the_demo_s_foul_is_called_in_the_browser(page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.on("websocket", lambda socket: requested.append(socket.url))
    with serving("demo", "--no-browser") as (process, address):
        with page.expect_response("**/evidence/*.jpg") as evidence:
            page.goto(address)
            alert = page.get_by_role("alertdialog")
            expect(alert).to_be_visible()
        expect(page.locator("#alert-word")).to_have_text("Juse!")
        expect(page.locator("#alert-why")).to_contain_text("fits the centre")
        expect(page.locator("#alert-right")).to_contain_text("in the centre")
        expect(page.locator(".seat")).to_have_count(3)
        assert evidence.value.ok
        assert page.locator("#picture").evaluate(COLOURS) > 1000
        assert page.locator("#overlay .label").count() > 0

        expect(page.locator("#camera-notice")).to_have_text("Video ended")
        expect(page.locator("#moves .call")).to_have_count(1)
        expect(page.locator("#moves .call")).not_to_contain_text("Withdrawn")

        process.terminate()
        expect(page.locator("h1")).to_have_text("Not connected")
        assert process.stderr.read() == ""
    assert {urlsplit(url).netloc for url in requested} == {urlsplit(address).netloc}
