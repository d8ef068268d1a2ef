"""A player's private panel: what happened, what they owe, their draft, and menus to change it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from bot.core.orders import Break, Clear
from bot.core.pictures import Map
from bot.core.text import escape, fit, plain
from bot.core.viewers import Viewer
from bot.referee.drafting import doctrine, draft_text
from bot.referee.drafting.stage_drafts import Offer, StageDraft, stage_drafts_of
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.play import notices
from bot.referee.posts import board
from bot.referee.posts.post import MESSAGE_LIMIT

Focus = tuple[str, str]  # a stage's name and a unit's tag
LEAST_DRAFT = 300  # characters that are kept for the draft, however much else there is to say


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
    round_by_round: bool | None = None  # whether the player is asked at each step of each round, if they can choose
    attachment: str = ""  # all of the notices, if they do not fit in the text
    preview: Callable[[], Map] | None = None


def _answer(stage_draft: StageDraft, unit: str) -> str:
    return "; ".join(line.text for line in stage_draft.answer(unit))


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
    result = Panel(match.id, match.info.wait_number, "", owes=any(seat in match.awaited for seat in seats))
    if match.info.phase != "playing" or not seats:
        _fit(result, notices.pending(match, seats), remarks, status=board.board(match).text.splitlines())
        return result
    items = stage_drafts_of(match, user)
    _add_menus(result, match, match.viewer(user), items, focus)
    stages = [draft_text.StageText(stage_draft, several_sides=len(seats) > 1) for stage_draft in items]
    footer = [draft_text.key(stages)] if any(stages) else []
    footer += doctrine.in_brief(match, seats)
    status = [*_status(match, seats, result.owes), *_warnings(items)]
    _fit(result, notices.pending(match, seats), remarks, status, stages, footer, recap)
    result.preview = partial(_preview, match, seats[0], items, focus[1] if focus else None)
    result.is_ready = any(map(match.is_ready, seats))
    result.round_by_round = _round_by_round(match, seats)
    return result


def _add_menus(result: Panel, match: Match, viewer: Viewer, items: Sequence[StageDraft], focus: Focus | None) -> None:
    names = {unit.tag: unit.name for unit in match.game.display.units(match.view(viewer))}
    for stage_draft in items:
        stage = stage_draft.stage
        title = f"{stage.title}, {stage.condition}" if stage.condition and not stage_draft.is_now else stage.title
        for unit in stage_draft.listed_units():
            label = f"{unit} {names.get(unit, '')}".strip()
            result.slots.append(Slot((stage.name, unit), f"{label}: {title}", partial(_answer, stage_draft, unit)))
            if focus == (stage.name, unit):
                result.focus = focus
            if focus == (stage.name, unit) and unit in stage_draft.side_units:
                result.menus = _menus(stage_draft, unit)
                result.can_lead = stage.alternating and stage_draft.own_lines()[0].order.unit != unit


def _warnings(items: Sequence[StageDraft]) -> list[str]:
    warnings = (
        text
        for stage_draft in items
        for text in stage_draft.draft.match.game.orders.warnings(
            stage_draft.draft.view, stage_draft.stage.name, stage_draft.orders
        )
    )
    return [f"⚠️ {text}" for text in dict.fromkeys(warnings)]


def _round_by_round(match: Match, seats: Sequence[Seat]) -> bool | None:
    asked = [seat for seat in seats if match.asked_about(seat)] if match.status.stage.repeats else []
    if any(map(match.is_round_by_round, asked)):
        return True
    return False if any(match.pace_of(seat) != "live" for seat in asked) else None


def _preview(match: Match, seat: Seat, items: Sequence[StageDraft], unit: str | None) -> Map:
    """A GM who holds several sides sees each one's preview in turn, as they pick its units."""
    seat = next(
        (stage_draft.seat for stage_draft in items if unit in stage_draft.side_units), items[0].seat if items else seat
    )
    shown = [
        stage_draft
        for stage_draft in items
        if stage_draft.seat is seat and stage_draft.stage.stop == match.status.stage.stop
    ]
    return match.game.display.scene(
        match.view({seat.side}), [order for stage_draft in shown for order in stage_draft.orders], unit
    )


def _status(match: Match, seats: Sequence[Seat], owes: bool) -> list[str]:
    if owes:
        runs = "Your draft runs when you press **Ready**."
        if _round_by_round(match, seats) is False:
            runs = "**Ready** fights every round with these lines. To see each round first, press **Round by round**."
        return [f"### {board.position(match)}", f"{runs} {board.clock(match)}"]
    asked = any(match.asked_about(seat) for seat in seats)
    state = "You are ready, and can still change your draft." if asked else "You owe nothing now."
    return [f"### {board.position(match)}", f"{state} Waiting for {', '.join(map(escape, board.waiting_for(match)))}."]


def _menus(stage_draft: StageDraft, unit: str) -> dict[str, list[Offer]]:
    menus: dict[str, list[Offer]] = {}
    for order, menu in stage_draft.choices(unit, stage_draft.orders):
        if menu and (offer := stage_draft.offer(order)):
            menus.setdefault(menu, []).append(offer)
    if stage_draft.stage.breaks:
        breaks = [
            Offer(str(Break("", each, stage_draft.stage.name)), lambda: "stop my plan and ask me")
            for each in stage_draft.stage.breaks
        ]
        menus["Breaks"] = [*breaks, Offer(str(Clear("")), lambda: "withdraw my breaks")]
    return menus


def _fit(
    result: Panel,
    noticed: Sequence[str],
    remarks: Sequence[str],
    status: Sequence[str],
    stages: Sequence[draft_text.StageText] = (),
    footer: Sequence[str] = (),
    recap: Sequence[str] = (),
) -> None:
    """Set the panel's text. Notices and refusals matter most, then the draft, and the recap takes what is left."""
    status = fit(status, MESSAGE_LIMIT // 2 if stages else MESSAGE_LIMIT - LEAST_DRAFT, "… and {} more.")
    room = MESSAGE_LIMIT - _length([*status, *footer]) - 10
    reserved = LEAST_DRAFT if any(stages) else 0
    first = fit(noticed, room - reserved - min(_length(remarks), 300), "⚠️ {} more notices are in the attached file.")
    if first != noticed:
        result.attachment = plain("\n".join(noticed)) + "\n"
    room -= _length(first)
    remarks = fit(remarks, room - reserved, "… and {} more.")
    room -= _length(remarks)
    told = _a_messageful(chain.from_iterable(stages))
    for_recap = min(300, _length(recap) + 30) if recap else 0
    draft = fit(
        told, max(room - for_recap, min(room, reserved)), "… and {} more lines, in the menu.", sum(map(len, stages))
    )
    room -= _length(draft)
    recap = fit(recap[::-1], min(room, 900) - 30, "… {} earlier, in `/log`.")[::-1] if room > 100 else []
    since = ["**Since you last looked**", *recap] if recap else []
    result.text = "\n".join([*first, *remarks, *since, *status, *draft, *footer])


def _length(lines: Sequence[str]) -> int:
    return sum(len(line) + 1 for line in lines)
