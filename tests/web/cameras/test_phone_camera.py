"""A phone-sized Chromium as the camera. Its capture device plays the start of the demo's film."""

from itertools import islice
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from juse.vision.sources.video import VideoFile
from juse.web.access.roles import Role
from juse.web.cameras import connections
from juse.web.live.settings import TableSettings
from juse.web.live.table import Phase
from juse.web.services import Services
from juse.web.serving import running_service
from juse.web.setup.sources import DEMO
from juse.web.views.pictures import to_jpeg
from support.chromium import whole_browser
from support.guests import join_url, lan_address
from support.waiting import TIMEOUT_SECONDS, wait_for
from tests.web.script import discards

# Notes what the page asks of the phone. A headless browser has no screen to keep awake.
SPY = """
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.wishes = [];
    navigator.mediaDevices.getUserMedia = (wish) => wishes.push(wish.video) && open(wish);
    window.locks = [];
    navigator.wakeLock.request = async () => locks[locks.push(new EventTarget()) - 1];
"""


@pytest.fixture(scope="module")
def chromium(playwright, tmp_path_factory):
    film = tmp_path_factory.mktemp("film") / "table.mjpeg"
    frames = islice(VideoFile(DEMO).frames(), 5)
    film.write_bytes(b"".join(to_jpeg(frame.bgr(), 1280) for frame in frames))
    device = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    with whole_browser(playwright, *device) as browser:
        yield browser


@pytest.fixture
def phone(chromium):
    faults = []
    with chromium.new_context(
        viewport={"width": 390, "height": 844},
        is_mobile=True,
        has_touch=True,
        ignore_https_errors=True,
        permissions=["camera"],
    ) as context:
        context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        context.add_init_script(SPY)
        page = context.new_page()
        page.on("pageerror", faults.append)
        yield page
    assert faults == []


def test_a_phone_joins_by_its_code_is_aimed_on_the_laptop_and_films_a_game(
    page, phone, services, address, script
):
    page.goto(f"{address}setup")
    assert services.lan.port is None
    page.get_by_role("button", name="Use my phone").click()
    code = page.get_by_role("dialog")
    expect(code.get_by_role("img", name="QR code")).to_be_visible()
    expect(code).to_contain_text("not private")
    phone.goto(lan_address(services) + urlsplit(code.locator(".join-code code").inner_text()).path)

    expect(phone.get_by_role("heading")).to_have_text("Phone 1 is the camera")
    expect(phone.locator("#facts")).to_have_text("1280 × 720, by socket")  # noqa: RUF001
    [wish] = phone.evaluate("wishes")
    assert (wish["facingMode"], wish["height"]) == ({"ideal": "environment"}, {"ideal": 1080})
    expect(code).to_be_hidden()
    expect(page.locator("#findings")).to_contain_text("Ready.")
    expect(page.locator("#seats li")).to_have_count(3)
    page.get_by_label("Record video").uncheck()
    page.get_by_role("button", name="Start Juse").click()
    page.wait_for_url("**/tables/*")
    page.close()
    script.deal()
    [table] = services.tables
    assert (table.frame.size, bool(table.frame.jpeg)) == ((1280, 720), True)

    # What a phone does behind its owner's back: it drops the wake lock, and stops the camera.
    phone.evaluate("Object.assign(locks[0], {released: true}).dispatchEvent(new Event('release'))")
    phone.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")
    wait_for(lambda: phone.evaluate("locks.length === 2 && wishes.length === 2"))
    seen = len(script.frame_times)
    wait_for(lambda: len(script.frame_times) > seen + 3)


def test_a_phone_with_no_socket_posts_and_outlives_lost_wifi_and_a_restart(
    phone, script, tmp_path, monkeypatch
):
    monkeypatch.setattr(connections, "SILENCE_SECONDS", 2.0)
    phone.add_init_script("WebSocket = class extends EventTarget { close() {} }")
    services = Services(tmp_path, watcher=script)
    with running_service(services, 0):
        table = services.tables.open(TableSettings(source="phone:2", record=False))
        wait_for(lambda: table.phase is Phase.LOST)
        phone.goto(join_url(services, Role.CAMERA, camera=2))
        expect(phone.locator("#facts")).to_contain_text("by HTTPS posts")
        script.deal()
        phone.context.set_offline(True)
        expect(phone.get_by_role("heading")).to_have_text("Juse does not answer")
        wait_for(lambda: table.phase is Phase.LOST)
        phone.context.set_offline(False)
        script.see(discards(0, "2C"))
        game = table.game_id
    expect(phone.get_by_role("heading")).to_have_text("Juse does not answer")
    services = Services(tmp_path, watcher=script)
    with running_service(services, 0):
        expect(phone.get_by_role("heading")).to_have_text("Phone 2 is the camera")
        script.see(discards(1, "5S"))
        assert [str(move.card) for move in services.store.log(game).record.events] == ["2C", "5S"]


# A camera that sees one white corner. Its picture turns with the screen, as a real one's does.
TURNING = """async ([width, height]) => {
    const { Lens } = await import("/static/cameras/lens.js");
    const brightest = [];
    for (const angle of [0, 90, 180, 270]) {
        Object.defineProperty(screen.orientation, "angle", {value: angle, configurable: true});
        const size = angle % 180 ? {width: height, height: width} : {width, height};
        const scene = Object.assign(document.createElement("canvas"), size).getContext("2d");
        scene.translate(size.width / 2, size.height / 2);
        scene.rotate((-angle * Math.PI) / 180);
        scene.fillStyle = "white";
        const paint = () => scene.fillRect(0, 0, width, height);
        const painter = setInterval(paint, 20);
        paint();
        navigator.mediaDevices.getUserMedia = async () => scene.canvas.captureStream();
        const lens = new Lens(Object.assign(document.createElement("video"), {muted: true}));
        let jpeg;
        while (!(jpeg = await lens.picture())) await new Promise((go) => setTimeout(go, 20));
        clearInterval(painter);
        const sent = new OffscreenCanvas(2, 2).getContext("2d");
        sent.drawImage(await createImageBitmap(jpeg), 0, 0, 2, 2);
        const reds = sent.getImageData(0, 0, 2, 2).data.filter((_, n) => n % 4 === 0);
        brightest.push(`${lens.size}, corner ${reds.indexOf(Math.max(...reds))}`);
    }
    return brightest;
}"""


@pytest.mark.parametrize("at_rest", [(90, 160), (160, 90)], ids=["phone", "tablet"])
def test_no_pile_moves_however_the_screen_turns(page, address, at_rest):
    page.goto(f"{address}games")
    [sent] = set(page.evaluate(TURNING, at_rest))
    assert sent.startswith("160 × 90")  # noqa: RUF001


# A video knows its size before it has a frame, and until then it is drawn as black.
OPENING = """async (readyState) => {
    const { Lens } = await import("/static/cameras/lens.js");
    const stream = document.createElement("canvas").captureStream();
    navigator.mediaDevices.getUserMedia = async () => stream;
    const video = document.createElement("video");
    for (const [name, value] of Object.entries({videoWidth: 160, videoHeight: 90, readyState}))
        Object.defineProperty(video, name, {value});
    return Boolean(await new Lens(video).picture());
}"""


def test_a_phone_sends_nothing_before_its_first_frame(page, address):
    page.goto(f"{address}games")
    assert [page.evaluate(OPENING, state) for state in (1, 2)] == [False, True]


def test_a_phone_that_may_not_use_its_camera_says_what_to_do(phone, services):
    phone.context.clear_permissions()
    phone.context.grant_permissions([])
    phone.goto(join_url(services, Role.CAMERA, camera=3))
    expect(phone.get_by_role("status")).to_contain_text("Allow this page to use the camera")
    phone.context.grant_permissions(["camera"])
    expect(phone.get_by_role("heading")).to_have_text("Phone 3 is ready")
