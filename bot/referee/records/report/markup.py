"""Turns the markdown of our messages into HTML. People's own words stay text."""

import re

from markdown_it import MarkdownIt
from markupsafe import Markup

_MARKDOWN = MarkdownIt("zero").enable(["escape", "backticks", "emphasis"])  # no links, and no raw HTML
_MENTION = re.compile(r"<@[!&]?\d+>")
_CODE = re.compile(r"<code>.*?</code>")
_DICE = re.compile(r"\[[\d →,]+\]")  # such as [2, 6→4]


def to_html(markdown: str) -> Markup:
    text = _MENTION.sub("someone", markdown)  # the page may travel beyond the server
    html = _MARKDOWN.renderInline(text.replace("\u200b", ""))
    return Markup(_CODE.sub(lambda code: _DICE.sub(_with_faces, code[0]), html))


def _with_faces(dice: re.Match[str]) -> str:
    """Give each die an element of its own, for the style sheet to draw."""
    return "<span>" + re.sub(r"\d+", r"<i>\g<0></i>", dice[0].replace(",", "")) + "</span>"
