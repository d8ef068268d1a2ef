"""Whatever a page points at is there."""

import re
import textwrap
from itertools import pairwise
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.docs.pages import PAGES, ROOT, name_of, page

MARKDOWN = MarkdownIt().enable("table")


def anchors(path):
    """As GitHub makes them."""
    tokens = MARKDOWN.parse(path.read_text(encoding="utf-8"))
    headings = (text.content for opening, text in pairwise(tokens) if opening.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", PAGES, ids=name_of)
def test_every_relative_link_and_anchor_resolves(path):
    html = MARKDOWN.render(path.read_text(encoding="utf-8"))
    for link in map(urlsplit, re.findall(r' (?:href|src)="([^"]*)"', html)):
        if not link.scheme:
            target = path.parent / unquote(link.path) if link.path else path
            assert target.exists(), link.geturl()
            assert not link.fragment or unquote(link.fragment) in anchors(target), link.geturl()


def test_every_path_on_the_architecture_page_exists():
    """A path starts at the root, at `bot/`, or at the folder that heads its table."""
    named = 0
    for passage in page("architecture.md").split("\n\n"):
        bases = ["", "bot", *re.findall(r"\| [\w ]+, in `(.*?)` \|", passage)]
        for path in re.findall(r"`([\w.][\w./-]*(?:/[\w.-]*|\.(?:py|md|toml)))`", passage):
            assert any((ROOT / base / path).exists() for base in bases), path
            named += 1
    assert named > 40


def test_the_weapon_on_the_architecture_page_is_the_one_that_is_tested():
    source = (ROOT / "tests/games/fullthrust/systems/gatling.py").read_text(encoding="utf-8")
    assert textwrap.indent(source, "   ") in page("architecture.md")
