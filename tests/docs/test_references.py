"""Whatever the manual points at is there."""

import re
from collections import Counter

import pytest

from tests.docs.manual import PAGES, ROOT, tokens_of

SOURCE_FILE = re.compile(
    r"(benchmarks|cli|datasets|models|referee|support|tests|usb|vision|web)/[\w./-]*"
)


def links_in(page):
    """Each as the file that it leads to, and the heading there if it names one."""
    targets = (token.attrGet("href") or token.attrGet("src") for token in tokens_of(page))
    parts = (target.partition("#") for target in targets if target and "://" not in target)
    here = ROOT / page
    return [((here.parent / path).resolve() if path else here, at) for path, _, at in parts]


def anchors_of(page):
    tokens = tokens_of(page)
    titles = (tokens[n + 1].content for n, each in enumerate(tokens) if each.type == "heading_open")
    slugs = Counter(re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles)
    return {*slugs, *(f"{slug}-{again}" for slug in slugs for again in range(1, slugs[slug]))}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    links = links_in(page)
    assert [path for path, _ in links if not path.exists()] == []
    assert [(path, at) for path, at in links if at and at not in anchors_of(path)] == []


@pytest.mark.parametrize("page", PAGES)
def test_the_source_files_that_are_named_exist(page):
    quoted = (token.content for token in tokens_of(page) if token.type == "code_inline")
    named = filter(SOURCE_FILE.fullmatch, quoted)
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_readme_lists_every_page():
    linked = {path for path, _ in links_in("README.md")}
    assert set(ROOT.resolve().glob("docs/**/*.md")) - linked == set()
