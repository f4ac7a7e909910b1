import base64
import re
from dataclasses import replace

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from juse.vision.sources.playable import PlayableCopy
from juse.vision.sources.video import VideoFile
from support.video_kinds import KINDS, save_as, unevenly
from tests.web.library.client import FRIDAY, fouls_in, opening, seen_by_a_camera

SHOWN = """async (film) => {
  while (film.seeking || film.readyState < 2) await new Promise((go) => setTimeout(go, 20));
  const canvas = Object.assign(document.createElement("canvas"), { width: 320, height: 180 });
  canvas.getContext("2d").drawImage(film, 0, 0, 320, 180);
  return canvas.toDataURL().split(",")[1];
}"""


def shown(page):
    png = base64.b64decode(page.locator("#film").evaluate(SHOWN))
    return cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR)


def time_of(picture, frames):
    """That of the frame which is most like it."""
    small = {t: cv2.resize(image, (320, 180), interpolation=cv2.INTER_AREA) for t, image in frames}
    return min(small, key=lambda time: (cv2.absdiff(small[time], picture) > 40).sum())


def press(page, name, within=None):
    (within or page).get_by_role("button", name=name, exact=True).click()


def test_a_film_is_uploaded_reviewed_corrected_and_exported(
    page, address, library, services, tmp_path
):
    webm = next(kind for kind in KINDS if kind.variable_rate)
    save_as(webm, opening(), tmp_path / "film")
    page.goto(address + "games")
    expect(page.get_by_text("No games yet.")).to_be_visible()
    film = {"name": webm.name, "mimeType": "", "buffer": (tmp_path / "film").read_bytes()}
    page.locator("#files").set_input_files(film)
    page.get_by_label("Players, from").fill("Asha, <script>, Chami")
    press(page, "Analyse")
    page.get_by_role("link", name="Review it").click()
    expect(page.locator("h1:visible")).to_have_text(webm.name.removesuffix(".webm"))
    moment, game = page.locator("#moment"), int(re.search(r"games/(\d+)", page.url)[1])

    press(page, "Next foul")
    expect(moment).to_contain_text("fits the centre, but <script> put it on their own pile.")
    expect(moment.locator("dl")).to_contain_text("Then requiredplay 9")
    expect(moment.locator("img")).to_have_js_property("complete", True)
    assert moment.locator("img").evaluate("picture => picture.naturalWidth") > 100
    frames = list(unevenly(opening()))
    seen_at = library.review(game)["steps"][3]["seen_at"]
    assert time_of(shown(page), frames) == pytest.approx(seen_at, abs=0.01)
    assert 9.3 < seen_at < 10.3

    page.get_by_role("link", name="Asha plays 8 of hearts").click()
    press(page, "Correct")
    page.locator(".card-choice:visible").click()
    page.keyboard.type("7d")
    press(page, "Save")
    expect(page.get_by_text("1 foul gone. 1 new foul.")).to_be_visible()
    expect(moment).to_contain_text("but it does not go on 7")
    assert fouls_in(library.review(game)) == [(1, "does-not-fit")]
    expect(page.locator("#calls")).to_contain_text("As the game now stands, it was no foul.")

    press(page, "Export")
    with page.expect_download() as download:
        page.get_by_role("link", name="Archive").click()
    archive = download.value.path()  # It waits for the download's end.
    entries = services.store.log(game).entries
    library.at(f"/games/{game}", method="DELETE")
    page.goto(address + "games")
    expect(page.get_by_text("No games yet.")).to_be_visible()
    page.locator("#files").set_input_files(archive)
    expect(page.locator("#games .game")).to_have_count(1)
    assert library.export(game + 1, "juse") == archive.read_bytes()
    assert services.store.log(game + 1).entries == entries

    page.goto(f"{address}games/{game + 1}")
    press(page, "Undo the last change")
    expect(page.locator("#timeline .foul")).to_have_attribute("data-step", "3")
    press(page, "Take a second look")
    expect(page.locator("#changes li")).to_have_count(2)
    expect(page.locator("#changes li").last).to_have_text("A second look changed no move.")


def numbered(number):
    """Eight stripes, which spell the number in binary."""
    stripes = np.array([[230 if number >> bit & 1 else 20 for bit in range(8)]], np.uint8)
    return cv2.cvtColor(stripes.repeat(90, axis=0).repeat(20, axis=1), cv2.COLOR_GRAY2BGR)


def number_in(picture):
    return sum(int(picture[90, 40 * bit + 20, 1] > 128) << bit for bit in range(8))


def test_each_kind_of_video_plays_and_a_seek_lands_on_its_very_frame(
    page, address, services, tmp_path
):
    moves = "".join(f"{name} ? own @{n * 0.87 + 2:.2f}\n" for n, name in enumerate("ABABAB"))
    for kind in KINDS:
        game = seen_by_a_camera(services.store, "game: juse\nplayers: A, B\ncentre: 7H\n" + moves)
        frames = [(number / 15, numbered(number)) for number in range(110)]
        times = save_as(replace(kind, height=90, variable_rate=True), frames, tmp_path / "film")
        video = VideoFile(tmp_path / "film")
        pictures = list(video.pictures(start=1))
        with PlayableCopy(video, pictures[0], tmp_path / "copy.mp4") as copy:
            for picture in pictures:
                copy.add(picture)
        services.footage.adopt(game, tmp_path / "copy.mp4", copy.start, copy.end)
        page.goto(f"{address}games/{game}#move-7")
        for time in [event.time for event in reversed(services.store.log(game).record.events)]:
            expect(page.locator("#moment h2")).to_contain_text(f"0:0{int(time)}")
            assert number_in(shown(page)) == round(15 * max(t for t in times if t <= time + 0.005))
            page.keyboard.press("ArrowLeft")
        page.get_by_label("Speed").select_option("8")
        press(page, "Play")
        expect(page.locator("#film")).to_have_js_property("ended", True)
        expect(page.locator("#moment h2")).to_contain_text("Move 6")


def test_the_keys_go_by_move_turn_and_foul_and_every_move_has_a_link(page, address, library):
    game = library.add(FRIDAY + "Asha KH own\nBimal 3C own\n")
    page.goto(f"{address}games/{game}")
    heading = page.locator("#moment h2")
    expect(heading).to_have_text("The deal")
    for key, move in [
        *[("ArrowRight", 1), ("ArrowDown", 3), ("f", 4), ("f", 7), ("Shift+F", 4)],
        *[("ArrowUp", 3), ("ArrowLeft", 2), ("End", 7), ("ArrowLeft", 6)],
    ]:
        page.keyboard.press(key)
        expect(heading).to_contain_text(f"Move {move}")
    expect(page).to_have_url(re.compile("#move-7$"))
    page.reload()
    expect(heading).to_contain_text("Move 6")
    expect(page.locator("#position .lit [aria-label='king of hearts']")).to_be_visible()
    page.keyboard.press("Delete")
    expect(page.locator("#moves a")).to_have_count(7)
    page.keyboard.press("i")
    page.get_by_label("What happened").select_option("Skip")
    press(page, "Save")
    expect(heading).to_have_text(re.compile("Asha is skipped."))


def test_the_library_searches_renames_and_deletes_and_shows_trends(page, address, library):
    library.add(name="Porch.txt", modified="2024-03-01T12:00")
    library.add(FRIDAY.replace("Bimal", "Zed"), name="Club.txt", modified="2024-05-01T12:00")
    rows = page.locator("#games .game")
    page.goto(address + "games?until=2024-03-01")
    expect(rows).to_have_text([re.compile("Porch.*5 moves · 1 foul", re.DOTALL)])
    page.get_by_label("Until").fill("")
    page.get_by_label("Player or title").fill("zed")
    expect(rows).to_have_text([re.compile("Club")])
    press(page, "Rename Club")
    page.get_by_label("Title", exact=True).fill("<i>Final</i>")
    press(page, "Rename")
    press(page, "Delete <i>Final</i>")
    press(page, "Delete")
    expect(page.get_by_text("No game matches that.")).to_be_visible()
    page.goto(address + "players?name=bimal")
    expect(page.get_by_role("row", name="Accuracy 50%")).to_be_visible()
    page.get_by_role("img", name="Accuracy in each game: 50%").click()
    expect(page.locator("#title")).to_have_text("Porch")


def test_saving_an_event_as_it_is_changes_nothing_whatever_its_kind(
    page, address, library, services
):
    rare = "Asha shows KD\nAsha shows nothing\nAsha sets aside a joker\nnow: Asha top 2C; centre 9H"
    game = library.add(f"{FRIDAY}{rare}\nBimal 10H own\nno foul Bimal\npenalty Bimal from Asha")
    events, changes = services.store.log(game).record.events, page.locator("#changes li")
    page.goto(f"{address}games/{game}#move-6")
    expect(page.locator("#moment h2")).to_contain_text("Move 5")
    for saved in range(1, 8):
        page.keyboard.press("ArrowRight")
        press(page, "Correct")
        press(page, "Save")
        expect(changes).to_have_text([re.compile("Confirmed")] * saved)
        expect(page.get_by_role("dialog")).to_have_count(0)
    assert services.store.log(game).record.events == events

    page.get_by_role("link", name="discard pile shows king").click()
    press(page, "Correct")
    page.locator(".card-choice:visible").click()
    page.keyboard.type("qd")
    press(page, "Save")
    expect(changes.last).to_contain_text("Corrected: Asha's discard pile shows QD.")
