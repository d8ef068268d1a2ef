"""The report's web page: one HTML file that needs nothing else. Its layout is in `templates/`."""

import hashlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from bot.drawing import draw
from bot.drawing.colours import side_colours
from bot.drawing.compression import compress
from bot.drawing.replay.gif import CaptionedMap
from bot.referee.records.report.data import ReportData
from bot.referee.records.report.markup import to_html
from bot.storage.history import Entry

MAP_BYTES, LOG_BYTES = 3_000_000, 4_500_000  # with base64's extra third, under Discord's 10 MiB

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.filters["markdown"] = to_html


class _Image(NamedTuple):
    alt: str
    url: str


def page(data: ReportData) -> bytes:
    entries = defaultdict(list)
    for entry in data.entries:
        entries[entry.turn].append(entry)
    # A turn is shown by its first map, which still has the units that are lost in it.
    first_maps = {each.turn: each for each in reversed(data.maps)}
    turns = sorted({*first_maps, *entries})
    bytes_per_map = MAP_BYTES // (len(turns) + 1)
    script = _TEMPLATES.get_template("page.js").render()
    html = _TEMPLATES.get_template("page.html").render(
        data=data,
        turns=turns,
        logs=_logs({turn: entries[turn] for turn in turns}),
        maps={turn: _image(each, bytes_per_map) for turn, each in first_maps.items()},
        last_map=_image(data.maps[-1], bytes_per_map),
        colours=dict(zip(data.status.sides, side_colours(data.status.sides), strict=True)),
        script=Markup(script),
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return html.encode(errors="replace")


def _image(captioned: CaptionedMap, most_bytes: int) -> _Image:
    media_type, image = compress(draw(captioned.map.model_copy(update={"title": captioned.caption})), most_bytes)
    return _Image(captioned.map.alt, f"data:{media_type};base64,{b64encode(image).decode()}")


def _logs(by_turn: Mapping[int, Sequence[Entry]]) -> dict[int, Markup]:
    """Each turn's log as HTML, within `LOG_BYTES` in all.

    If a huge game will not fit, its longest turns lose their dice, then routine outcomes, then their first entries.
    """
    # A turn that is cut is written several times over, so each line is parsed only once.
    render = partial(_TEMPLATES.get_template("log.html").render, markdown=cache(to_html))

    def log(turn: int, entries: Sequence[Entry], *, cut_short: bool) -> Markup:
        return Markup(render(turn=turn, steps=groupby(entries, attrgetter("step")), cut_short=cut_short))

    logs = {turn: log(turn, entries, cut_short=False) for turn, entries in by_turn.items()}
    room = LOG_BYTES
    for done, turn in enumerate(sorted(logs, key=lambda turn: len(logs[turn]))):
        share, entries = room // (len(logs) - done), by_turn[turn]
        while len(logs[turn].encode()) > share and entries:
            logs[turn] = log(turn, entries, cut_short=True)
            notable = [entry for entry in entries if not entry.routine]
            entries = notable[1 + len(entries) // 8 :]
        room -= len(logs[turn].encode())
    return logs
