"""Collect every message into `web/languages/juse.pot`, and bring each catalogue up to date with it.

python -m support.messages
"""

import argparse
import re
import tomllib
from ast import literal_eval
from html.parser import HTMLParser
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from juse.referee.games import WORDS
from juse.web.languages.language import FOLDER

CHECKOUT = Path(__file__).parents[1]
TEMPLATE = FOLDER / "juse.pot"
SOURCES = ("referee", "vision", "web", "cli")
KEYWORDS = {"tr": None, "trDrawn": None, "trn": (1, 2), "trp": ((1, "c"), 2)}
SPOKEN_ATTRIBUTES = ("alt", "aria-label", "placeholder", "title")
_STRING = r"""("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_MARKED = re.compile(
    rf"// (Translators:.*)|\b({'|'.join(KEYWORDS)})\(\s*{_STRING}(?:,\s*{_STRING})?"
)


class _PageWords(HTMLParser):
    """What `language.js` translates of a page."""

    def __init__(self):
        super().__init__()
        self.found = []

    def handle_starttag(self, tag, attributes):
        for name, text in attributes:
            if name in SPOKEN_ATTRIBUTES:
                self.handle_data(text)

    def handle_data(self, text):
        if sum(map(str.isalpha, text)) > 1 and self.lasttag != "noscript":  # One letter is a key.
            self.found.append((self.getpos()[0], "tr", " ".join(text.split()), []))


def words_of_a_page(file, *_, options):
    words = _PageWords()
    words.feed(file.read().decode())
    return words.found


def words_of_a_script(file, *_, options):
    """Babel's own reader misses calls in nested templates. ESLint sees that these are literals."""
    hints = []
    for hint, marker, *texts in _MARKED.findall(file.read().decode()):
        if marker:
            yield 1, marker, tuple(literal_eval(text) for text in texts if text), hints
        hints = [hint] if hint else []


def words_of_a_game(file, *_, options):
    for key, words in tomllib.load(file).items():
        if key in WORDS:
            yield 1, "trp", (WORDS[key], words), []


def words_of_house_rules(file, *_, options):
    for rule in tomllib.load(file).values():
        yield from ((1, "tr", rule[key], []) for key in ("title", "text"))


READERS = [
    ("games/house-rules.toml", words_of_house_rules),
    ("games/*.toml", words_of_a_game),
    ("static/vendor/**", "ignore"),
    ("**.py", "python"),
    ("**.js", words_of_a_script),
    ("**.html", words_of_a_page),
    ("**.jinja", "jinja2.ext:babel_extract"),
]


def collected():
    catalogue = Catalog(project="Juse", version="", header_comment="# Juse's messages.")
    for folder in SOURCES:
        for file, _, english, hints, context in extract_from_dir(
            CHECKOUT / folder, READERS, {}, KEYWORDS, ["Translators:"], strip_comment_tags=True
        ):
            place = f"{folder}/{Path(file).as_posix()}"
            catalogue.add(english, None, [(place, None)], auto_comments=hints, context=context)
    return catalogue


def read(path):
    with path.open("rb") as file:
        return read_po(file)


def write(catalogue, path):
    with path.open("wb") as file:
        write_po(file, catalogue, width=None, ignore_obsolete=True, include_lineno=False)


def main():
    argparse.ArgumentParser(description=__doc__).parse_args()
    write(template := collected(), TEMPLATE)
    for path in FOLDER.glob("*.po"):
        catalogue = read(path)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue, path)


if __name__ == "__main__":
    main()
