"""Every text is a message, and every catalogue has every message, with the same parts."""

from string import Formatter

import pytest

from juse.web.languages.language import FOLDER
from support import messages
from support.unmarked import unmarked, unmarked_in

CATALOGUES = sorted(FOLDER.glob("*.po"))


def entries(catalogue):
    return {(entry.context, entry.id): entry for entry in catalogue if entry.id}


def forms(text):
    return [text] if isinstance(text, str) else text


def parts(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@pytest.fixture(scope="module")
def template():
    return entries(messages.read(messages.TEMPLATE))


def test_the_six_languages_are_there():
    assert {"de", "fa", "id", "it", "si", "ta"} <= {path.stem for path in CATALOGUES}


def test_no_english_in_the_source_is_left_unmarked(tmp_path):
    assert unmarked() == []
    (glued := tmp_path / "glued.py").write_text('said = tr("Yes") + f"{who} wins."')
    assert unmarked_in(glued) == [(1, "{} wins.")]


def test_the_template_has_the_messages_of_the_source(template):
    def places(found):
        return {key: {file for file, _ in entry.locations} for key, entry in found.items()}

    assert places(template) == places(entries(messages.collected())), "python -m support.messages"


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.stem)
def test_a_catalogue_has_every_message_with_its_parts(path, template):
    catalogue = messages.read(path)
    found, count = entries(catalogue), {("count", "")}
    assert found.keys() == template.keys()
    for key, entry in found.items():
        english, translations = forms(entry.id), forms(entry.string)
        assert all(translations) and not entry.fuzzy, key
        assert entry.locations == template[key].locations
        assert len(translations) == (catalogue.num_plurals if entry.pluralizable else 1), key
        assert parts(translations[-1]) >= parts(english[-1]), key
        spare = count if entry.pluralizable else set()
        for text in translations:
            assert parts(text) - spare <= set().union(*map(parts, english)), key
