"""Our markdown as HTML. People's own words stay text."""

import re
from html import escape

_PIECE = re.compile(
    r"\\(?P<literal>.)|`(?P<code>[^`]*)`|(?P<bold>\*\*)|(?P<mention><@[!&]?\d+>)|(?P<text>.[^\\`*<]*)", re.S
)
_THROW = re.compile(r"\[[\d →,]+\]")
_FACE = re.compile(r"\d+")


def html(markdown: str) -> str:
    pieces, bold = [], False
    for piece in _PIECE.finditer(markdown.replace("\u200b", "")):
        if piece["bold"]:
            bold = not bold
            pieces.append("<b>" if bold else "</b>")
        elif piece["mention"]:
            pieces.append("someone")  # the page may travel beyond the server
        elif piece["code"] is not None:
            pieces.append(f"<code>{_THROW.sub(_dice, escape(piece['code']))}</code>")
        else:
            pieces.append(escape(piece["literal"] or piece["text"]))
    return "".join(pieces) + "</b>" * bold


def _dice(throw: re.Match[str]) -> str:
    return "<span>" + _FACE.sub(r"<i>\g<0></i>", throw[0].replace(",", "")) + "</span>"
