"""Each page's commands are typed in order, in a folder with the files that they name."""

import argparse
import importlib.util
import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from juse import models
from juse.cli.demo import VIDEO
from juse.cli.main import main
from juse.referee import simulate, write_record
from juse.vision.sources.pictures import write_picture
from support.command import JUSE, serving
from support.decks import lesson, ordinary, photo, rows_of
from support.footage import copy_opening
from support.guests import Guest
from support.rtsp import RtspCamera
from tests.docs.manual import PAGES, examples, fences_of

# The first is running now, and the others need a package index.
SET_UP = ("python3 start.py test", "python3 start.py usb", "pip install", "uv pip compile")
# The last of two like options counts, so these make a long run short.
SHORTER = {
    "juse.datasets": ["--count", "1"],
    "juse.datasets.films": ["--moves", "3", "--slips", "1", "--size", "640x360", "--fps", "2"],
}
STORED_GAMES = 12


def commands_in(fence):
    """Each with what the page says that it prints, if it does."""
    if fence.info == "console":
        line, _, printed = fence.content.partition("\n")
        yield line.removeprefix("$ "), printed
    elif fence.info == "sh":
        yield from ((line, None) for line in fence.content.replace("\\\n", "").splitlines())


def commands_of(page):
    return [line for fence in fences_of(page) for line, _ in commands_in(fence)]


def lay_out(page, folder):
    named, rows = " ".join(commands_of(page)), rows_of("french")
    pictures = {
        "table.jpg": lambda: photo([["back", "7H", "QS"]], ordinary()),
        "first.jpg": lambda: lesson(rows[:2]),
        "second.jpg": lambda: lesson(rows[2:]),
    }
    for name in filter(named.__contains__, pictures):
        write_picture(folder / name, pictures[name]())
    for name in filter(named.__contains__, ("game.mp4", "evening.mov")):
        copy_opening(VIDEO, folder / name)
    record, *_ = examples(page, "text") or examples("docs/reference/records.md", "text")
    for name in ("game.txt", "friday.txt"):
        (folder / name).write_text(record, "utf-8")
    for rules in examples(page, "toml"):
        (folder / "descent.toml").write_text(rules, "utf-8")
    shutil.copytree(VIDEO.parent, folder / "web" / "demo")
    (folder / "runs").mkdir()
    shutil.copy(models.READER, folder / "runs")
    if "juse league" in named:
        text = write_record(simulate("juse", ["Asha", "Bimal"], seed=0).record)
        (folder / "played.txt").write_text(text, "utf-8")
        assert main(["games", "import", "played.txt"]) == 0
    if "juse games" in named:
        for seed in range(STORED_GAMES):
            text = write_record(simulate("juse", 3, seed=seed).record)
            (folder / f"{seed}.txt").write_text(text, "utf-8")
        assert main(["games", "import", *(f"{seed}.txt" for seed in range(STORED_GAMES))]) == 0


def run(command, typed=""):
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8")
    is_a_diagnosis = "doctor" in command and "PROBLEM" in done.stdout  # Of the testing machine.
    assert done.returncode == is_a_diagnosis, (command, done.stderr)
    return done.stdout


def check_arguments(module, arguments):
    """It would take minutes or change the checkout, so it stops once its arguments are accepted."""
    parse = argparse.ArgumentParser.parse_args

    def parse_and_stop(parser):
        parse(parser, arguments)
        sys.exit("accepted")

    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit, match="accepted"):
        patch.setattr(argparse.ArgumentParser, "parse_args", parse_and_stop)
        importlib.import_module(module).main()


def type_in(line, typed=""):
    match shlex.split(line.replace("python3 start.py", "juse"), comments=True):
        case ["juse", "serve" | "demo" as name, *options]:
            with serving(name, *options, "--port", 0, "--no-browser") as (_, address):
                assert Guest(address).ask("/").status in (200, 302)
        case ["juse", *arguments]:
            return run([*JUSE, *arguments], typed)
        case ["python", "-m", module, *arguments] if module in SHORTER:
            run([sys.executable, "-P", "-m", module, *arguments, *SHORTER[module]])
        case ["python", "-m", "juse.models.training", *arguments]:
            if importlib.util.find_spec("torch"):  # The `train` extra is several gigabytes.
                check_arguments("juse.models.training.__main__", arguments)
        case ["python", "-m", module, *arguments]:
            check_arguments(module, arguments)
        case _:
            pytest.fail(f"Nothing runs {line!r}.")
    return ""


def keys_in(value):
    return set(re.findall(r'"(\w+)":', json.dumps(value)))


@pytest.mark.parametrize("page", [page for page in PAGES if commands_of(page)])
def test_the_commands_of(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUSE_DATA", str(tmp_path / "data"))
    lay_out(page, tmp_path)
    with RtspCamera() as camera:
        for fence in fences_of(page):
            for line, printed in commands_in(fence):
                output = ""
                for part in () if line.startswith(SET_UP) else line.split(" | "):
                    output = type_in(re.sub(r"rtsp://\S+", camera.url, part), output)
                assert printed in (None, output)
            if fence.info == "json":  # It shows a film's truth, or the last command's JSON.
                truth = tmp_path / "game.json"
                real = truth.read_text("utf-8") if truth.exists() else type_in(f"{line} --json")
                assert keys_in(json.loads(fence.content)) <= keys_in(json.loads(real))
