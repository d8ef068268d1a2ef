"""A player's private panel: what happened, what they owe, their draft, and menus to change it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.core.orders import Break, Clear
from bot.core.pictures import Map
from bot.core.text import code, escape, fit, plain, shorten
from bot.referee import board
from bot.referee.drafting.agenda import Item, Offer, items_for
from bot.referee.drafting.drafts import Line
from bot.referee.match import Match, Seat
from bot.referee.posts import MESSAGE_LIMIT

Focus = tuple[str, str]  # a stage's name and a unit's tag


@dataclass(frozen=True, slots=True)
class Slot:
    """One unit's decision, for the menu that picks which to change."""

    focus: Focus
    label: str
    tell: Callable[[], str]  # its lines, which are worked out only if it is on the page shown


@dataclass(slots=True)
class Panel:
    match: int
    wait: int
    text: str
    owes: bool = False
    is_ready: bool = False  # and can still take that back
    slots: list[Slot] = field(default_factory=list)
    focus: Focus | None = None
    menus: dict[str, list[Offer]] = field(default_factory=dict)
    can_lead: bool = False  # the unit in hand could be moved to the head of the battle plan
    preview: Callable[[], Map] | None = None


def _heading(item: Item, several_sides: bool) -> str:
    match, stage = item.draft.match, item.stage
    now, live = stage is match.standing.stage, match.pace_of(item.seat) == "live"
    if stage.singly:
        note = (
            "; Ready fires the first"
            if now and live
            else ", in this order; ▫️ lines are chosen afresh as the fight goes"
        )
    else:
        note = "" if now else ", as things stand"
    side = f"{escape(item.seat.side)}: " if several_sides else ""
    return f"**{side}{stage.title.capitalize()}** (step {stage.step}{note})"


def _show(line: Line, detail: str) -> str:
    if line.fault:
        return f"⚠️ {code(line.text)} {escape(shorten(plain(line.fault), 90))}"
    return f"{'✏️' if line.written else '▫️'} {code(line.text)} {detail}".rstrip()


def _answer(item: Item, unit: str) -> str:
    return "; ".join(line.text for line in item.answer(unit))


def _draft(items: Sequence[Item], *, several_sides: bool) -> Iterator[str]:
    for item in items:
        above = ""
        for place, line in enumerate(item.own_lines()):
            if not place:
                yield _heading(item, several_sides)
            detail = escape(item.detail(line.order)) if line.fault is None else ""
            yield _show(line, "likewise" if detail and detail == above else detail)
            above = detail


def _a_messageful(lines: Iterator[str]) -> list[str]:
    """A draft is put into words only as far as there could be room."""
    told: list[str] = []
    room = MESSAGE_LIMIT
    while room > 0 and (line := next(lines, None)):
        told.append(line)
        room -= len(line) + 1
    return told


def panel(
    match: Match, user: int, remarks: Sequence[str] = (), recap: Sequence[str] = (), focus: Focus | None = None
) -> Panel:
    seats = match.seats_of(user)
    if match.desk.phase != "playing" or not seats:
        text = "\n".join([*remarks, board.board(match).text])
        return Panel(match.id, match.desk.wait, shorten(text, MESSAGE_LIMIT))
    items = items_for(match, user)
    result = Panel(match.id, match.desk.wait, "", owes=any(seat in match.awaited for seat in seats))
    names = {unit.tag: unit.name for unit in match.game.units(match.view())}
    for item in items:
        for unit in item.units:
            label = f"{unit} {names.get(unit, '')}".strip()
            result.slots.append(
                Slot((item.stage.name, unit), f"{label}: {item.stage.title}", partial(_answer, item, unit))
            )
            if focus == (item.stage.name, unit):
                result.focus, result.menus = focus, _menus(item, unit)
                result.can_lead = item.stage.singly and next(item.own_lines()).order.unit != unit
    total = sum(1 + count for item in items if (count := item.count_own_lines()))
    told = _a_messageful(_draft(items, several_sides=len(seats) > 1))
    result.text = _fit(remarks, recap, _status(match, seats, result.owes), told, total)
    result.preview = partial(_preview, match, seats[0], items, focus[1] if focus else None)
    result.is_ready = any(map(match.is_ready, seats))
    return result


def _preview(match: Match, seat: Seat, items: Sequence[Item], unit: str | None) -> Map:
    """A GM who holds several sides sees each one's preview in turn, as they pick its units."""
    seat = next((item.seat for item in items if unit in item.side_units), items[0].seat if items else seat)
    shown = [item for item in items if item.seat is seat and item.stage.stop == match.standing.stage.stop]
    return match.game.scene(match.view(seat.side), [order for item in shown for order in item.orders], unit)


def _status(match: Match, seats: Sequence[Seat], owes: bool) -> list[str]:
    if owes:
        return [f"### {board.position(match)}", f"Your draft runs when you press **Ready**. {board.clock(match)}"]
    asked = any(match.asked_about(seat) for seat in seats)
    state = "You are ready, and can still change your draft." if asked else "You owe nothing now."
    return [f"### {board.position(match)}", f"{state} Waiting for {', '.join(map(escape, board.waiting_for(match)))}."]


def _menus(item: Item, unit: str) -> dict[str, list[Offer]]:
    menus: dict[str, list[Offer]] = {}
    for order, menu in item.choices(unit, [] if item.is_long_plan else item.orders):
        if menu and (offer := item.offer(order)):
            menus.setdefault(menu, []).append(offer)
    if item.stage.breaks:
        breaks = [
            Offer(str(Break("", each, item.stage.name)), lambda: "stop my plan and ask me")
            for each in item.stage.breaks
        ]
        menus["Breaks"] = [*breaks, Offer(str(Clear("")), lambda: "withdraw my breaks")]
    return menus


def _fit(remarks: Sequence[str], recap: Sequence[str], status: Sequence[str], draft: Sequence[str], total: int) -> str:
    """Refusals matter most, then the draft, and the recap takes what room is left."""
    key = ["-# ✏️ yours, ▫️ suggested"] if draft else []
    room = MESSAGE_LIMIT - len("\n".join([*status, *key])) - 10
    remarks = fit(remarks, room - (400 if draft else 0), "… and {} more.")
    room -= len("\n".join(remarks))
    draft = fit(
        draft, room - min(300, len("\n".join(recap)) + 30 * bool(recap)), "… and {} more lines, in the menu.", total
    )
    room -= len("\n".join(draft))
    recap = fit(recap[::-1], min(room, 900) - 30, "… {} earlier, in `/log`.")[::-1] if room > 100 else []
    return "\n".join([*remarks, *(["**Since you last looked**", *recap] if recap else []), *status, *draft, *key])
