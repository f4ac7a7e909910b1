"""Try a phone as the camera, the live table and a replay in Chromium, Firefox and WebKit.

pip install --group browsers
xvfb-run python -m benchmarks.browsers [chromium] [firefox] [webkit] [--pictures FOLDER]

Each needs its driver on PATH: chromedriver, geckodriver, and WebKitWebDriver (WebKitGTK, which is
Safari's engine). A browser's own mock camera shows only a pattern. So once that has sent pictures,
a canvas that plays the demo takes its place. Run it on an idle computer: where frames are lost, the
table asks about the foul instead of calling it.
"""

import argparse
import shutil
from base64 import b64encode
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver

from juse.cli.demo import PLAYERS, VIDEO
from juse.vision.sources.video import VideoFile
from juse.web.access.roles import Role
from juse.web.live.settings import TableSettings
from juse.web.live.table import Phase
from juse.web.services import Services
from juse.web.serving import running_service
from juse.web.views.pictures import to_jpeg
from support.guests import join_url
from support.waiting import wait_for

FILM_SECONDS, FILM_STEP_SECONDS = 14.0, 0.21  # The foul is plain by then.
SHOW = """
    const [jpeg, done] = arguments;
    const blob = new Blob([Uint8Array.from(atob(jpeg), (letter) => letter.charCodeAt(0))]);
    createImageBitmap(blob).then((picture) => done(void (window.shown = picture)));
"""
SHOWN_AS_CAMERA = """
    const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 720 });
    setInterval(() => canvas.getContext("2d").drawImage(window.shown, 0, 0), 100);
    MediaDevices.prototype.getUserMedia = async () => (window.stream = canvas.captureStream());
    document.querySelector("video").srcObject?.getTracks()[0].stop();
"""
NOTE_FAULTS = """
    window.faults = [];
    for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(kind, (e) => faults.push(`${e.message ?? e.reason ?? e.blockedURI}`));
    }
"""
PLAY_BUTTON = "//button[@aria-label='Play' or normalize-space()='Play']"
IS_PAINTED = """
    const canvas = document.querySelector("canvas.live");
    return canvas.getContext("2d").getImageData(20, 20, 1, 1).data.slice(0, 3).some(Boolean);
"""


def chromium() -> WebDriver:
    options = webdriver.ChromeOptions()
    options.accept_insecure_certs = True
    for flag in ("no-sandbox", "disable-background-networking", "disable-component-update"):
        options.add_argument(f"--{flag}")
    for flag in ("use-fake-device-for-media-stream", "use-fake-ui-for-media-stream"):
        options.add_argument(f"--{flag}")
    return webdriver.Chrome(options, webdriver.ChromeService(_on_path("chromedriver")))


def firefox() -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.accept_insecure_certs = True
    options.set_preference("media.navigator.streams.fake", True)
    options.set_preference("media.navigator.permission.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(_on_path("geckodriver")))


def webkit() -> WebDriver:
    options = webdriver.WebKitGTKOptions()
    options.accept_insecure_certs = True
    [browser] = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
    options.binary_location = str(browser)
    for flag in ("automation", "enable-mock-capture-devices=true", "enable-media-stream=true"):
        options.add_argument(f"--{flag}")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(_on_path("WebKitWebDriver")))


BROWSERS = {each.__name__: each for each in (chromium, firefox, webkit)}


def _on_path(driver: str) -> str:
    """Given no path, Selenium would download one."""
    if not (path := shutil.which(driver)):
        raise SystemExit(f"{driver} is not on PATH.")
    return path


def _open(window: WebDriver, url: str) -> None:
    window.get(url)
    window.execute_script(NOTE_FAULTS)


def _text(window: WebDriver, selector: str) -> str:
    script = "return document.querySelector(arguments[0])?.innerText ?? ''"
    return str(window.execute_script(script, selector))


def _leave(window: WebDriver, picture: Path) -> None:
    window.save_screenshot(picture)
    assert window.execute_script("return faults") == []


def film_a_call(phone: WebDriver, laptop: WebDriver, services: Services, address: str) -> None:
    _open(phone, join_url(services, Role.CAMERA, camera=1))
    wait_for(lambda: "Phone 1" in _text(phone, "#state") or "No camera" in _text(phone, "#state"))
    print("  its own mock camera:", _text(phone, "#facts") or _text(phone, "#advice"))
    frames = VideoFile(VIDEO).frames(gap=FILM_STEP_SECONDS)
    first, *rest = (
        b64encode(to_jpeg(each.bgr(), 1280)).decode()
        for each in takewhile(lambda frame: frame.time < FILM_SECONDS, frames)
    )
    phone.execute_async_script(SHOW, first)
    phone.execute_script(SHOWN_AS_CAMERA)
    wait_for(lambda: phone.execute_script("return lens.srcObject === window.stream"))
    wait_for(lambda: _text(phone, "#facts").startswith("1280"))
    table = services.tables.open(TableSettings(names=PLAYERS, source="phone:1"))
    _open(laptop, address.removesuffix("/") + services.laptop_key.path(f"/tables/{table.id}"))
    wait_for(lambda: table.phase is Phase.FOLLOWING and laptop.execute_script(IS_PAINTED))
    laptop.find_element(By.TAG_NAME, "h1").click()
    for jpeg in rest:
        phone.execute_async_script(SHOW, jpeg)
        due = table.frame.time + FILM_STEP_SECONDS
        wait_for(lambda due=due: table.frame.time >= due)
    wait_for(lambda: "Juse! Bimal" in _text(laptop, "[role=alertdialog]"))
    print("  filming the demo:", _text(phone, "#facts"), "- the live table calls its foul")


def replay(laptop: WebDriver, services: Services, address: str) -> None:
    [table] = services.tables
    services.tables.close(table.id)
    _open(laptop, f"{address}games/{table.game_id}#move-3")
    wait_for(lambda: "Move 2" in _text(laptop, "#moment h2"))
    wait_for(lambda: laptop.execute_script("return film.readyState > 1 && film.currentTime > 1"))
    laptop.find_element(By.XPATH, PLAY_BUTTON).click()
    wait_for(lambda: "Move 4" in _text(laptop, "#moment h2"))
    print("  the game's replay seeks to a move, and plays on to the foul")


def try_out(name: str, scratch: Path, pictures: Path) -> None:
    services = Services(scratch / name)
    with running_service(services, 0) as address, BROWSERS[name]() as laptop:
        print(name, laptop.capabilities["browserVersion"])
        laptop.set_window_size(1366, 860)
        with BROWSERS[name]() as phone:
            phone.set_window_size(390, 800)
            film_a_call(phone, laptop, services, address)
            _leave(phone, pictures / f"{name}-phone.png")
            _leave(laptop, pictures / f"{name}-table.png")
        replay(laptop, services, address)
        _leave(laptop, pictures / f"{name}-replay.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browsers", nargs="*", metavar="|".join(BROWSERS), default=list(BROWSERS))
    parser.add_argument("--pictures", type=Path, help="a folder for a screenshot of each page")
    args = parser.parse_args()
    if set(args.browsers) - set(BROWSERS):
        parser.error(f"the browsers are {', '.join(BROWSERS)}")
    with TemporaryDirectory() as scratch:
        for name in args.browsers:
            try_out(name, Path(scratch), args.pictures or Path(scratch))


if __name__ == "__main__":
    main()
