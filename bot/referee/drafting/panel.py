"""A player's private panel: what happened, what they owe, their draft, and menus to change it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from more_itertools import consume, seekable

from bot.core.pictures import Map
from bot.core.text import escape
from bot.referee.drafting import doctrine, draft_text, menus
from bot.referee.drafting.menus import Menu, Pages
from bot.referee.drafting.panel_text import panel_text, room_beside
from bot.referee.drafting.stage_drafts import StageDraft, shown_stages, stage_drafts, stage_drafts_of
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.play import notices
from bot.referee.posts import board

Focus = tuple[str, str]  # a stage's name and a unit's tag


@dataclass(slots=True)
class Panel:
    """What the panel says and offers, as plain data. The chat layer makes a message of it."""

    match: int
    wait: int
    text: str
    owes: bool = False
    is_ready: bool = False  # and can still take that back
    has_draft: bool = False
    unit_menu: Menu | None = None
    focus: Focus | None = None
    order_menus: list[Menu] = field(default_factory=list)  # for the unit in focus
    can_lead: bool = False  # that unit could be moved to the head of the battle plan
    round_by_round: bool | None = None  # whether the player is asked at each step of each round, if they can choose
    attachment: str = ""  # all of the notices, if they do not fit in the text


def panel(
    match: Match,
    user: int,
    remarks: Sequence[str] = (),
    recap: Sequence[str] = (),
    focus: Focus | None = None,
    pages: Pages | None = None,
) -> Panel:
    """The player's panel. A later stage is worked out only if the text or the unit menu's page reaches it."""
    seats = match.seats_of(user)
    result = Panel(match.id, match.info.wait_number, "", owes=any(seat in match.awaited for seat in seats))
    if match.info.phase != "playing" or not seats:
        status = board.board(match).text.splitlines()
        result.text, result.attachment = panel_text(notices.pending(match, seats), remarks, status)
        return result
    drafts = seekable(draft for seat in seats for draft in stage_drafts(match, seat, shown_stages(match, seat)))
    _add_menus(result, match, user, drafts, focus, pages or {})
    status, footer = _status(match, seats, result.owes), doctrine.in_brief(match, seats)
    drafts.seek(0)
    first_rows = draft_text.first_rows(drafts, room_beside([*status, *footer]), several_sides=len(seats) > 1)
    if match.status.stage.repeats:
        consume(drafts)  # a warning about a round of battle matters, however far down its stage is
    reached = list(drafts.elements())
    is_whole = len(reached) == sum(len(shown_stages(match, seat)) for seat in seats)
    rows = draft_text.DraftRows.of(first_rows, reached, is_whole=is_whole)
    status += _warnings(reached)
    result.text, result.attachment = panel_text(notices.pending(match, seats), remarks, status, rows, footer, recap)
    result.has_draft = True
    result.is_ready = any(map(match.is_ready, seats))
    result.round_by_round = _round_by_round(match, seats)
    return result


def _add_menus(
    result: Panel, match: Match, user: int, drafts: Iterable[StageDraft], focus: Focus | None, pages: Pages
) -> None:
    entries, page = seekable(menus.unit_entries(drafts)), 0
    for place, (draft, unit) in enumerate(entries if focus else ()):
        if focus == (draft.stage.name, unit):
            result.focus, page = focus, place // menus.PAGE_SIZE
            if unit in draft.side_units:
                result.order_menus = menus.order_menus(draft, unit, pages)
                result.can_lead = draft.stage.alternating and draft.own_lines[0].order.unit != unit
            break
    entries.seek(0)
    if entries:
        names = {unit.tag: unit.name for unit in match.game.display.units(match.view(match.viewer(user)))}
        result.unit_menu = menus.unit_menu(entries, names, pages.get(menus.UNIT_MENU, page))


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


def preview(match: Match, user: int, unit: str | None = None) -> Map:
    """The map with the draft drawn on it. A GM who holds several sides sees that of the unit that they picked."""
    drafts, seat = stage_drafts_of(match, user), match.seats_of(user)[0]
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
