"""A game as one HTML file that needs nothing else. Its script only hides the turns that are not being read."""

import hashlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from itertools import groupby
from string import Template
from typing import Any

from bot.core.game import GameStatus, SideResult
from bot.drawing import draw
from bot.drawing.colours import side_colours
from bot.drawing.compression import compress
from bot.drawing.replay.gif import CaptionedMap
from bot.referee.records.report.markup import html
from bot.storage.history import Entry

MAP_BYTES, LOG_BYTES = 3_000_000, 4_500_000  # with base64's extra third, under Discord's 10 MiB


@dataclass(frozen=True, slots=True)
class ReportData:
    status: GameStatus
    game: str
    result: str
    sides: Sequence[SideResult]
    luck: Sequence[str]
    interventions: Sequence[str]
    entries: Sequence[Entry]
    dice: Sequence[Mapping[str, Any]]
    maps: Sequence[CaptionedMap]


def page(story: ReportData) -> bytes:
    by_turn = defaultdict(list)
    for entry in story.entries:
        by_turn[entry.turn].append(entry)
    firsts = {still.turn: still for still in reversed(story.maps)}  # a turn's first map still has those it will lose
    turns = sorted({*firsts, *by_turn})
    logs = _logs({turn: by_turn[turn] for turn in turns})
    room = MAP_BYTES // (len(turns) + 1)
    colours = dict(zip(story.status.sides, side_colours(story.status.sides), strict=True))
    script = _part("page.js")
    filled = Template(_part("page.html")).substitute(
        name=escape(story.status.name),
        game=escape(story.game),
        result=html(story.result),
        links="".join(f'<a href="#turn-{turn}">{turn or "Start"}</a>' for turn in turns),
        map=_figure(story.maps[-1], room),
        sides="".join(_side(side, colours.get(side.side)) for side in story.sides),
        luck=_card("Luck", story.luck),
        interventions=_card("The GM's part", story.interventions),
        turns="\n".join(_turn(story, turn, _figure(firsts.get(turn), room), logs[turn]) for turn in turns),
        dice=_secrets(story.dice),
        style=_part("page.css"),
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return filled.encode(errors="replace")


def _part(name: str) -> str:
    return (files(__package__) / name).read_text(encoding="utf-8")


def _list(lines: Iterable[str]) -> str:
    return "<ul>" + ("".join(f"<li>{html(line)}</li>" for line in lines) or '<li class="quiet">None</li>') + "</ul>"


def _card(title: str, lines: Sequence[str]) -> str:
    return f'<div class="card"><h3>{title}</h3>{_list(lines)}</div>' if lines else ""


def _side(side: SideResult, colour: tuple[int, int, int] | None) -> str:
    ink = f' style="--side:rgb{colour}"' if colour else ""
    return (
        f'<div class="card"{ink}><h3>{escape(side.side)}</h3><p class="score">{html(side.score)}</p>'
        f"<h4>Best units</h4>{_list(side.best)}<h4>Losses</h4>{_list(side.losses)}</div>"
    )


def _figure(still: CaptionedMap | None, room: int) -> str:
    if still is None:
        return ""
    kind, data = compress(draw(still.map.model_copy(update={"title": still.caption})), room)
    return f'<figure><img alt="{escape(still.map.alt)}" src="data:{kind};base64,{b64encode(data).decode()}"></figure>'


def _turn(story: ReportData, turn: int, figure: str, log: str) -> str:
    log = log or (f'<p class="quiet">{"Nothing has happened yet." if turn else "The opening position."}</p>')
    dice = _secrets(each for each in story.dice if each["turn"] == turn)
    title = f"Turn {turn}" if turn else "Start"
    return f'<section id="turn-{turn}"><h2>{title}</h2>{figure}<div>{log}{dice}</div></section>'


def _logs(by_turn: Mapping[int, Sequence[Entry]]) -> dict[int, str]:
    """If a huge game will not fit, its longest turns lose their dice, then routine outcomes, then their openings."""
    logs = {turn: _log(entries, dice=True) for turn, entries in by_turn.items()}
    room = LOG_BYTES
    for done, turn in enumerate(sorted(logs, key=lambda turn: len(logs[turn]))):
        share, entries = room // (len(logs) - done), by_turn[turn]
        note = f'<p class="quiet">This turn is cut short here. <code>/log turn:{turn}</code> has it all.</p>'
        while len(logs[turn].encode()) > share and entries:
            logs[turn] = note + _log(entries, dice=False)
            entries = [entry for entry in entries if not entry.routine][1 + len(entries) // 8 :]
        room -= len(logs[turn].encode())
    return logs


def _log(entries: Sequence[Entry], *, dice: bool) -> str:
    def item(entry: Entry) -> str:
        working = "".join(f"<small>{html(line)}</small>" for line in entry.working.splitlines()) if dice else ""
        return ('<li class="quiet">' if entry.routine else "<li>") + f"{html(entry.outcome)}{working}</li>"

    return "".join(
        f'<h3>Step {escape(step)}</h3><ul class="log">{"".join(map(item, run))}</ul>'
        for step, run in groupby(entries, lambda entry: entry.step)
    )


def _unposted(secret: Mapping[str, Any]) -> str:
    return "Left with the game that this one was restored from" if secret.get("left_behind") else "Still sealed"


def _secrets(dice: Iterable[Mapping[str, Any]]) -> str:
    rows = "".join(
        f"<dt>Turn {int(each['turn'])} dice hash</dt><dd><code>{escape(each['hash'])}</code></dd><dt>Secret</dt>"
        f"<dd>{'<code>' + escape(each['secret']) + '</code>' if each['secret'] else _unposted(each)}</dd>"
        for each in dice
    )
    return f"<dl>{rows}</dl>" if rows else ""
