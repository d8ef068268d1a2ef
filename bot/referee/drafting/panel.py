"""A player's private panel: what happened, what they owe, their draft, and menus to change it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from bot.core.orders import Break, Clear
from bot.core.pictures import Map
from bot.core.text import escape
from bot.core.viewers import Viewer
from bot.referee.drafting import doctrine, draft_text
from bot.referee.drafting.panel_text import panel_text
from bot.referee.drafting.stage_drafts import LegalLine, StageDraft, stage_drafts_of
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.play import notices
from bot.referee.posts import board

Focus = tuple[str, str]  # a stage's name and a unit's tag


@dataclass(frozen=True, slots=True)
class UnitEntry:
    """One unit's decision, for the menu that picks which to change."""

    focus: Focus
    label: str
    describe: Callable[[], str]  # its lines, which are worked out only if it is on the page shown


@dataclass(slots=True)
class Panel:
    """What the panel says and offers. The chat layer makes a message of it."""

    match: int
    wait: int
    text: str
    owes: bool = False
    is_ready: bool = False  # and can still take that back
    units: list[UnitEntry] = field(default_factory=list)
    focus: Focus | None = None
    menus: dict[str, list[LegalLine]] = field(default_factory=dict)
    can_lead: bool = False  # the unit in hand could be moved to the head of the battle plan
    round_by_round: bool | None = None  # whether the player is asked at each step of each round, if they can choose
    attachment: str = ""  # all of the notices, if they do not fit in the text
    preview: Callable[[], Map] | None = None


def _answer(draft: StageDraft, unit: str) -> str:
    return "; ".join(line.text for line in draft.answer(unit))


def panel(
    match: Match, user: int, remarks: Sequence[str] = (), recap: Sequence[str] = (), focus: Focus | None = None
) -> Panel:
    """The player's panel, with the menus of the unit in `focus`."""
    seats = match.seats_of(user)
    result = Panel(match.id, match.info.wait_number, "", owes=any(seat in match.awaited for seat in seats))
    if match.info.phase != "playing" or not seats:
        status = board.board(match).text.splitlines()
        result.text, result.attachment = panel_text(notices.pending(match, seats), remarks, status)
        return result
    drafts = stage_drafts_of(match, user)
    _add_menus(result, match, match.viewer(user), drafts, focus)
    stages = [draft_text.StageText(draft, several_sides=len(seats) > 1) for draft in drafts]
    footer = [draft_text.key(stages)] if any(stages) else []
    footer += doctrine.in_brief(match, seats)
    status = [*_status(match, seats, result.owes), *_warnings(drafts)]
    result.text, result.attachment = panel_text(notices.pending(match, seats), remarks, status, stages, footer, recap)
    result.preview = partial(_preview, match, seats[0], drafts, focus[1] if focus else None)
    result.is_ready = any(map(match.is_ready, seats))
    result.round_by_round = _round_by_round(match, seats)
    return result


def _add_menus(result: Panel, match: Match, viewer: Viewer, drafts: Sequence[StageDraft], focus: Focus | None) -> None:
    names = {unit.tag: unit.name for unit in match.game.display.units(match.view(viewer))}
    for draft in drafts:
        stage = draft.stage
        title = f"{stage.title}, {stage.condition}" if stage.condition and not draft.is_now else stage.title
        for unit in draft.listed_units():
            label = f"{unit} {names.get(unit, '')}".strip()
            result.units.append(UnitEntry((stage.name, unit), f"{label}: {title}", partial(_answer, draft, unit)))
            if focus == (stage.name, unit):
                result.focus = focus
            if focus == (stage.name, unit) and unit in draft.side_units:
                result.menus = _menus(draft, unit)
                result.can_lead = stage.alternating and draft.own_lines()[0].order.unit != unit


def _warnings(drafts: Sequence[StageDraft]) -> list[str]:
    warnings = (
        text
        for draft in drafts
        for text in draft.match.game.orders.warnings(draft.view, draft.stage.name, draft.orders)
    )
    return [f"⚠️ {text}" for text in dict.fromkeys(warnings)]


def _round_by_round(match: Match, seats: Sequence[Seat]) -> bool | None:
    """Whether the player is asked at each step of each round, or None if they have no such choice."""
    if not match.status.stage.repeats:
        return None
    asked = [seat for seat in seats if match.asked_about(seat)]
    if any(map(match.is_round_by_round, asked)):
        return True
    return False if any(match.pace_of(seat) != "live" for seat in asked) else None


def _preview(match: Match, seat: Seat, drafts: Sequence[StageDraft], unit: str | None) -> Map:
    """The map with the draft drawn on it. A GM who holds several sides sees that of the unit that they picked."""
    if drafts:
        seat = next((draft.seat for draft in drafts if unit in draft.side_units), drafts[0].seat)
    shown = [draft for draft in drafts if draft.seat is seat and draft.stage.stop == match.status.stage.stop]
    orders = [order for draft in shown for order in draft.orders]
    return match.game.display.scene(match.view({seat.side}), orders, unit)


def _status(match: Match, seats: Sequence[Seat], owes: bool) -> list[str]:
    if owes:
        runs = "Your draft runs when you press **Ready**."
        if _round_by_round(match, seats) is False:
            runs = "**Ready** fights every round with these lines. To see each round first, press **Round by round**."
        return [f"### {board.position(match)}", f"{runs} {board.clock(match)}"]
    asked = any(match.asked_about(seat) for seat in seats)
    state = "You are ready, and can still change your draft." if asked else "You owe nothing now."
    return [f"### {board.position(match)}", f"{state} Waiting for {', '.join(map(escape, board.waiting_for(match)))}."]


def _menus(draft: StageDraft, unit: str) -> dict[str, list[LegalLine]]:
    menus: dict[str, list[LegalLine]] = {}
    for order, menu in draft.choices(unit, draft.orders):
        if menu and (legal := draft.legal_line(order)):
            menus.setdefault(menu, []).append(legal)
    if draft.stage.breaks:
        breaks = [
            LegalLine(str(Break("", each, draft.stage.name)), lambda: "stop my plan and ask me")
            for each in draft.stage.breaks
        ]
        menus["Breaks"] = [*breaks, LegalLine(str(Clear("")), lambda: "withdraw my breaks")]
    return menus
