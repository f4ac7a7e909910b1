import json
import shutil
import struct
import zlib

import numpy as np
import pytest
from PIL import ExifTags, Image

from juse import models
from juse.cli.main import main
from juse.datasets.canvas import Canvas, Finish
from juse.datasets.cut_out_hands import UNIT, CutOutHand
from juse.datasets.modelled_hands import modelled_hand
from juse.vision.geometry import inside
from support.decks import ordinary, photo

CARDS = ["7H", "back", "3C", "10D"]


@pytest.fixture(scope="module")
def table():
    return Image.fromarray(photo([CARDS], ordinary(), card_width=110)[..., ::-1])


@pytest.fixture
def file(table, tmp_path):
    table.save(tmp_path / "table.png")
    return tmp_path / "table.png"


@pytest.fixture
def detect(capsys):
    def run(*arguments, status=0):
        assert main(["detect", *map(str, arguments)]) == status
        return capsys.readouterr()

    return run


def names(printed):
    return [[card["card"] for card in entry["cards"]] for entry in json.loads(printed.out)]


def test_the_json_has_an_entry_for_each_picture(detect, file, table):
    printed = detect(file, file, "--json")
    assert (names(printed), printed.err) == ([CARDS, CARDS], "")
    entry = json.loads(printed.out)[0]
    assert (set(entry), entry["file"]) == ({"file", "cards", "hands"}, str(file))
    for card in entry["cards"]:
        assert set(card) == {"card", "confidence", "corners"}
        assert 0.5 < card["confidence"] <= 1
        assert [0 < x < table.width and 0 < y < table.height for x, y in card["corners"]] == [
            True
        ] * 4


def test_a_hand_is_boxed_and_a_bare_table_has_none(detect, file, table, tmp_path):
    canvas, rng = Canvas(np.array(table)[..., ::-1], Finish()), np.random.default_rng(3)
    hand = CutOutHand.dressed(rng, modelled_hand(rng, UNIT))
    outline = hand.draw(canvas, np.array(table.size) * (0.6, 0.55), np.pi, 90)
    Image.fromarray(canvas.picture[..., ::-1]).save(tmp_path / "hand.png")
    bare, reached = json.loads(detect(file, tmp_path / "hand.png", "--json").out)
    [found] = reached["hands"]
    assert (bare["hands"], set(found)) == ([], {"box", "confidence"})
    assert inside(outline.mean(axis=0), found["box"])


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".heic"])
def test_each_format_is_read_as_its_exif_turns_it(detect, table, tmp_path, suffix):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 3  # On its head: unturned, the order would be reversed.
    table.rotate(180).save(tmp_path / f"table{suffix}", exif=exif.tobytes(), quality=90)
    assert names(detect(tmp_path / f"table{suffix}", "--json")) == [CARDS]


@pytest.mark.parametrize("mode", ["L", "LA", "RGBA", "P"])
def test_grey_and_alpha(detect, tmp_path, mode):
    black = Image.fromarray(photo([["7S", "3C"]], ordinary(), card_width=110)[..., ::-1])
    black.convert(mode).save(tmp_path / "table.png")
    assert names(detect(tmp_path / "table.png", "--json")) == [["7S", "3C"]]


@pytest.mark.parametrize("name", ["මේසය 100%d.png", "no suffix", "really a png.jpg", "[a] {b}.PNG"])
def test_any_path(detect, file, name):
    path = file.rename(file.with_name(name))
    assert detect(path).out == f"{path}: {' '.join(CARDS)}\n"


@pytest.mark.parametrize("size", [(1, 1), (3, 4000), (4000, 2)])
def test_a_picture_too_slight_for_a_card_has_none(detect, tmp_path, size):
    Image.new("RGB", size).save(tmp_path / "thin.png")
    assert names(detect(tmp_path / "thin.png", "--json")) == [[]]


def test_an_absurd_size_is_refused(detect, file):
    content = bytearray(file.read_bytes())
    content[16:24] = struct.pack(">II", 50_000, 50_000)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    file.write_bytes(content)
    assert detect(file, status=1) == (
        "",
        f"juse: {file} is too large: the limit is 210 megapixels.\n",
    )


def test_a_bad_file_does_not_stop_the_others(detect, file, tmp_path):
    printed = detect(tmp_path / "gone.jpg", file, "--json", status=1)
    assert names(printed) == [[], CARDS]
    assert printed.err.endswith("gone.jpg does not exist.\n")


def test_the_italian_deck_has_no_ten(detect, file):
    [found] = names(detect(file, "--deck", "italian", "--json"))
    assert found[:3] == CARDS[:3]
    assert "10D" not in found


def test_an_annotated_picture_never_replaces_the_photo(detect, file, table, tmp_path):
    assert "is the photo itself" in detect(file, "--annotate", file, status=1).err
    detect(file, "--annotate", tmp_path / "marked")
    with Image.open(tmp_path / "marked" / "table-cards.jpg") as marked:
        assert marked.size == table.size


def test_one_model_of_the_user_s_is_joined_by_the_shipped_other(detect, file, tmp_path):
    shutil.copy(models.READER, tmp_path)
    assert names(detect(file, "--models", tmp_path, "--json")) == [CARDS]


@pytest.mark.parametrize("command", ["detect x.jpg", "analyze x.mp4", "serve --source x.mp4"])
def test_a_missing_folder_of_models(command, tmp_path, capfd):
    assert main([*command.split(), "--models", str(tmp_path / "gone")]) == 1
    [line] = capfd.readouterr().err.splitlines()
    assert "gone is not a folder of models" in line


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("other.onnx", b"text", "holds no finder.onnx and no reader.onnx"),
        ("finder.onnx", b"", "is empty"),
        ("reader.onnx", b"text", "is not a reader"),
        ("reader.onnx", models.FINDER, "is not a reader"),
        ("finder.onnx", models.READER, "is not a finder"),
    ],
)
def test_a_file_that_is_no_such_model(tmp_path, capfd, name, content, cause):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.read_bytes())
    assert main(["detect", "x.jpg", "--models", str(tmp_path)]) == 1
    [line] = capfd.readouterr().err.splitlines()
    assert cause in line
