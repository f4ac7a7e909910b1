"""The README and the pages under `docs/`, taken apart."""

from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(p.relative_to(ROOT).as_posix() for p in ROOT.glob("docs/**/*.md"))]


def text_of(page):
    return (ROOT / page).read_text("utf-8")


def tokens_of(page):
    """Its blocks, each followed by what it holds."""
    blocks = MarkdownIt("commonmark").enable("table").parse(text_of(page))
    return [token for block in blocks for token in (block, *(block.children or ()))]


def fences_of(page):
    return [token for token in tokens_of(page) if token.type == "fence"]


def examples(page, *languages):
    return [fence.content for fence in fences_of(page) if fence.info in languages]
