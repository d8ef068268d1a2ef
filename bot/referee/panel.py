"""A player's private panel: what happened, what they owe, their draft, and menus to change it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.core.errors import Refusal
from bot.core.orders import Stage
from bot.core.pictures import Scene
from bot.core.text import code, escape, plain, shorten
from bot.referee import board
from bot.referee.agenda import Item, Offer, agenda
from bot.referee.drafts import Line
from bot.referee.match import Match, Seat
from bot.referee.posts import MESSAGE_LIMIT

SHEET_LIMIT = 4000
Focus = tuple[str, str]  # a stage's name and a unit's tag


@dataclass(frozen=True, slots=True)
class Slot:
    """One unit's decision, for the menu that picks which to change."""

    focus: Focus
    label: str
    detail: str


@dataclass(slots=True)
class Panel:
    match: int
    wait: int
    text: str
    owes: bool = False
    slots: list[Slot] = field(default_factory=list)
    focus: Focus | None = None
    menus: dict[str, list[Offer]] = field(default_factory=dict)
    preview: Callable[[], Scene] | None = None


def _stages(match: Match, seat: Seat) -> list[Stage]:
    """An express player is asked only once a turn, so is shown all of it."""
    asked = match.asked_about(seat)
    everything = asked and match.pace_of(seat) == "express"
    written = match.desk.papers.lines.get(seat.side, {})
    return [stage for stage in match.stages_left if everything or stage in asked or written.get(stage.name)]


def _items(match: Match, user: int) -> list[Item]:
    return [item for seat in match.seats_of(user) for item in agenda(match, seat, _stages(match, seat))]


def _own_lines(item: Item) -> list[Line]:
    """The seat's draft, and then what it has written for questions that may never be put."""
    match, seat = item.draft.match, item.seat
    spare = [order for order in item.draft.written() if order.unit not in item.side_units]
    return [
        line
        for line in (*item.lines, *(Line(str(order), order, written=True, fault="") for order in spare))
        if (line.written or line.order.unit in item.units)
        and (not line.order.unit or match.commander(seat.side, line.order.unit) is seat)
        and not (line.order in spare and line.order.unit and item.stage is match.standing.stage)
    ]


def _show(item: Item, line: Line) -> str:
    if line.fault:
        return f"⚠️ {code(line.text)} {shorten(plain(line.fault), 90)}"
    detail = item.detail(line.order) if line.fault is None else ""
    return f"{'✏️' if line.written else '▫️'} {code(line.text)} {detail}".rstrip()


def panel(
    match: Match, user: int, remarks: Sequence[str] = (), recap: Sequence[str] = (), focus: Focus | None = None
) -> Panel:
    seats = match.seats_of(user)
    if match.desk.phase != "playing" or not seats:
        text = "\n".join([*remarks, board.board(match).text])
        return Panel(match.id, match.desk.wait, shorten(text, MESSAGE_LIMIT))
    items = _items(match, user)
    result = Panel(match.id, match.desk.wait, "", owes=any(seat in match.awaited for seat in seats))
    draft: list[str] = []
    names = {unit.tag: unit.name for unit in match.game.units(match.view())}
    for item in items:
        lines = _own_lines(item)
        if lines:
            side = f"{escape(item.seat.side)}: " if len(seats) > 1 else ""
            later = "" if item.stage is match.standing.stage else ", as things stand"
            draft += [f"**{side}{item.stage.title.capitalize()}** ({item.stage.step}{later})"]
            draft += [_show(item, line) for line in lines]
        for unit in item.units:
            text = "; ".join(line.text for line in lines if line.order.unit == unit and not line.fault)
            label = f"{item.stage.step} {unit} {names.get(unit, '')}".strip()
            result.slots.append(Slot((item.stage.name, unit), f"{label}: {item.stage.title}", text))
            if focus == (item.stage.name, unit):
                result.focus, result.menus = focus, _menus(item, unit)
    result.text = _fit(remarks, recap, _status(match, seats, result.owes), draft)
    result.preview = partial(_preview, match, seats[0], items, focus[1] if focus else None)
    return result


def _preview(match: Match, seat: Seat, items: Sequence[Item], unit: str | None) -> Scene:
    """A GM who holds several sides sees each one's preview in turn, as they pick its units."""
    seat = next((item.seat for item in items if unit in item.side_units), items[0].seat if items else seat)
    shown = [item for item in items if item.seat is seat and item.stage.stop == match.standing.stage.stop]
    return match.game.scene(match.view(seat.side), [order for item in shown for order in item.orders], unit)


def _status(match: Match, seats: Sequence[Seat], owes: bool) -> list[str]:
    if owes:
        return [f"### {board.position(match)}", f"Your draft runs when you press **Ready**. {board.clock(match)}"]
    asked = any(match.asked_about(seat) for seat in seats)
    state = "You are ready, and can still change your draft." if asked else "You owe nothing now; `/plan` writes ahead."
    return [f"### {board.position(match)}", f"{state} Waiting for {', '.join(map(escape, board.waiting_for(match)))}."]


def _menus(item: Item, unit: str) -> dict[str, list[Offer]]:
    menus: dict[str, list[Offer]] = {}
    for order, menu in item.choices(unit, item.orders):
        if menu and (offer := item.offer(order, menu)):
            menus.setdefault(menu, []).append(offer)
    return menus


def _fit(remarks: Sequence[str], recap: Sequence[str], status: Sequence[str], draft: Sequence[str]) -> str:
    """Refusals matter most, then the draft, and the recap takes what room is left."""
    key = ["-# ✏️ yours, ▫️ suggested"] if draft else []
    room = MESSAGE_LIMIT - len("\n".join([*status, *key])) - 10
    remarks = fit(remarks, room - (400 if draft else 0), "… and {} more.")
    room -= len("\n".join(remarks))
    draft = fit(draft, room - min(300, len("\n".join(recap)) + 30 * bool(recap)), "… and {} more lines, in the menu.")
    room -= len("\n".join(draft))
    recap = fit(recap[::-1], min(room, 900) - 30, "… {} earlier, in `/log`.")[::-1] if room > 100 else []
    return "\n".join([*remarks, *(["**Since you last looked**", *recap] if recap else []), *status, *draft, *key])


def fit(lines: Sequence[str], room: int, more: str) -> list[str]:
    kept: list[str] = []
    room -= 0 if len("\n".join(lines)) < room else len(more) + 4
    for line in lines:
        room -= len(line) + 1
        if room < 0:
            return [*kept, more.format(len(lines) - len(kept))]
        kept.append(line)
    return kept


def sheet(match: Match, user: int) -> str:
    """The draft as text to edit, under a heading for each stage."""
    match.require_playing()
    match.require_seats(user)
    items = [(item, _own_lines(item)) for item in _items(match, user)]
    for written_only in (False, True):
        sections = [
            "\n".join([f"{item.stage.name}:", *texts])
            for item, lines in items
            if (texts := [line.text for line in lines if line.written or not (written_only or _displaced(item, line))])
        ]
        if len(text := "\n".join(sections)) <= SHEET_LIMIT:
            return text
    raise Refusal(f"Your lines come to more than the sheet's {SHEET_LIMIT} characters. Change them with `/plan`.")


def _displaced(item: Item, suggestion: Line) -> bool:
    """Sent back from the sheet, it would replace a line that the player wrote."""
    return any(suggestion.order.replaces(order) for order in item.draft.written())
