"""The whole product: the demo video's pixels, the shipped models, and a call in Chromium."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from support.command import serving

# The number of distinct colours in the camera's canvas, which is 1 while it is blank.
COLOURS = """canvas => new Set(new Uint32Array(
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.buffer
)).size"""


def test_the_demo_s_foul_is_called_replayed_and_seen_to_be_paid_for(page):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.on("websocket", lambda socket: requested.append(socket.url))
    with serving("demo", "--no-browser") as (process, address):
        with page.expect_response("**/evidence/**") as evidence:
            page.goto(address)
            expect(page.locator("#call-title")).to_have_text("Juse! Bimal")
        expect(page.locator("#call-why")).to_contain_text("fits the centre")
        expect(page.locator("#call-picture .arrow")).to_have_count(1)
        assert evidence.value.ok
        assert page.locator("#picture").evaluate(COLOURS) > 1000
        assert page.locator("#overlay .label").count() > 0

        expect(page.locator("#banner")).to_contain_text("Penalty paid")
        expect(page.get_by_role("alertdialog")).to_be_hidden()
        expect(page.locator("#camera-notice")).to_have_text("Video ended")
        page.locator("#moves .call button").click()
        with page.expect_response("**/clips/*.mp4") as replay:
            page.get_by_role("button", name="Replay").click()
        assert replay.value.ok

        process.terminate()
        expect(page.locator("h1")).to_have_text("Not connected")
        assert process.stderr.read() == ""
    assert {urlsplit(url).netloc for url in requested} == {urlsplit(address).netloc}
