"""Buttons and menus. Each carries all that it means in its id, so it outlives any restart."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from functools import partial
from typing import Any, cast

import discord
from discord import ui

from bot.chat.files import text_file
from bot.chat.interaction import Interaction
from bot.chat.replies.reply import Reply
from bot.core.fleets import Offer
from bot.core.text import shorten
from bot.referee.drafting.panel import Panel
from bot.referee.drafting.text_sheet import SHEET_LIMIT, fingerprint
from bot.referee.posts.post import Control

PAGE = 24  # and one more option turns the page
TURN_PAGE = ">"
ROWS = 5
BUTTONS_A_ROW = 5
MOST_MENUS = 3  # five rows, less the unit menu and the buttons
_STYLES = {
    **dict.fromkeys(("force", "rewind", "replay"), discord.ButtonStyle.danger),
    **dict.fromkeys(("join", "preview", "no"), discord.ButtonStyle.secondary),
}


@dataclass(frozen=True, slots=True)
class CustomId:
    action: str
    match: int
    wait: int = 0
    number: int = 0  # a side, a seat, a menu, an earlier wait, or a text sheet's fingerprint
    stage: str = ""
    unit: str = ""

    def __str__(self) -> str:
        return ":".join(map(str, astuple(self)))

    @classmethod
    def read(cls, custom_id: str) -> CustomId:
        action, match, wait, number, stage, unit = custom_id.split(":", 5)
        return cls(action, int(match), int(wait), int(number), stage, unit)


def picked(interaction: Interaction) -> str:
    """The value that was chosen from a menu."""
    value: str = cast(dict[str, Any], interaction.data)["values"][0]
    return value


def view_of(items: Iterable[ui.Item[ui.View]]) -> ui.View | None:
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()  # so that discord.py does not keep it; clicks are routed by address
    return view if view.children else None


def controls(match: int, wait: int, wanted: Sequence[Control]) -> ui.View | None:
    def item(control: Control) -> ui.Item[ui.View]:
        custom_id = str(CustomId(control.action, match, wait, control.argument))
        if control.action == "substitute":
            return ui.UserSelect(custom_id=custom_id, placeholder=control.label)
        style = _STYLES.get(control.action, discord.ButtonStyle.primary)
        return ui.Button(label=control.label, custom_id=custom_id, style=style)

    return view_of(map(item, wanted))


def _menu(
    custom_id: CustomId, prompt: str, options: Sequence[Callable[[], discord.SelectOption]], page: int
) -> ui.Select[ui.View]:
    """Only the options on the page are worked out."""
    if len(options) > PAGE + 1:
        pages = -(-len(options) // PAGE)
        page %= pages
        more = partial(option, f"More… (this is page {page + 1} of {pages})", f"{TURN_PAGE}{page + 1}", "")
        options = [*options[page * PAGE : (page + 1) * PAGE], more]
    return ui.Select(custom_id=str(custom_id), placeholder=prompt, options=[make() for make in options])


def _told(label: str, value: str, tell: Callable[[], str], default: bool = False) -> Callable[[], discord.SelectOption]:
    return lambda: option(label, value, tell(), default=default)


def option(label: str, value: str, detail: str, *, default: bool = False) -> discord.SelectOption:
    return discord.SelectOption(
        label=shorten(label, 100), value=value, description=shorten(detail, 100) or None, default=default
    )


def designs(match: int, side: int, offers: Sequence[Offer]) -> ui.View | None:
    """As many designs as a message has menus for. The rest can be typed."""
    pages = []
    for uploaded, title in ((True, "Add an uploaded design"), (False, "Add a bundled design")):
        shelf = [offer for offer in offers if offer.uploaded == uploaded]
        for start in range(0, len(shelf), PAGE + 1):
            pages.append((title + f", from {shelf[start].name}" * bool(start), shelf[start : start + PAGE + 1]))
    return view_of(
        ui.Select(
            custom_id=str(CustomId("muster", match, 0, side, unit=str(number))),
            placeholder=title,
            options=[option(offer.name, offer.name, offer.detail) for offer in page],
        )
        for number, (title, page) in enumerate(pages[:ROWS])
    )


async def show(build: Callable[[], Panel], turned: tuple[int, int] | None = None) -> Reply:
    """`turned` is a menu's number and the page of it to show; the unit menu is number 0."""
    panel, items = await asyncio.to_thread(lambda: (built := build(), _parts(built, turned)))
    files = [text_file("notices.txt", panel.attachment)] if panel.attachment else []
    return Reply(panel.text, view_of(items), panel.preview, files)


def _parts(panel: Panel, turned: tuple[int, int] | None) -> list[ui.Item[ui.View]]:
    stage, unit = panel.focus or ("", "")
    here = CustomId("unit", panel.match, panel.wait, 0, stage, unit)
    pages = dict([turned] if turned else [])
    items: list[ui.Item[ui.View]] = []
    if panel.slots:
        slots = [_told(s.label, " ".join(s.focus), s.tell, s.focus == panel.focus) for s in panel.slots]
        focused = next((place for place, slot in enumerate(panel.slots) if slot.focus == panel.focus), 0)
        items.append(_menu(here, "Change a unit's orders…", slots, pages.get(0, focused // PAGE)))
    menus = list(panel.menus.items())
    if spare := menus[MOST_MENUS - 1 :]:
        menus[MOST_MENUS - 1 :] = [
            (", ".join(name for name, _ in spare), [offer for _, offers in spare for offer in offers])
        ]
    for number, (name, offers) in enumerate(menus, 1):
        options = {offer.line: _told(offer.line, offer.line, offer.tell) for offer in offers if len(offer.line) <= 100}
        custom_id = replace(here, action="pick", number=number)
        items.append(_menu(custom_id, f"{unit}: {name}", list(options.values()), pages.get(number, 0)))
    return _within_rows([*items, *_buttons(panel, here)])


def _within_rows(items: Sequence[ui.Item[ui.View]], spare: int = 0) -> list[ui.Item[ui.View]]:
    """Without the last buttons, if a message has no room for them and for `spare` more."""
    menus = sum(not isinstance(item, ui.Button) for item in items)
    return list(items[: menus + (ROWS - menus) * BUTTONS_A_ROW - spare])


def _buttons(panel: Panel, here: CustomId) -> list[ui.Item[ui.View]]:
    """The most needed first."""
    wanted = [
        (panel.owes, "ready", "Ready", 0),
        (panel.is_ready, "unready", "Take back Ready", 0),
        (panel.round_by_round is False, "rounds", "Round by round", 1),
        (panel.round_by_round is True, "rounds", "Fight to the end", 0),
        (panel.preview, "sheet", "Edit as text", 0),
        (panel.can_lead, "first", f"{here.unit} first", 0),
        (panel.focus, "reset", f"Reset {here.unit}", 0),
        (panel.preview, "doctrine", "Doctrine", 0),
    ]
    return [
        ui.Button(
            label=label,
            custom_id=str(replace(here, action=action, number=number)),
            style=discord.ButtonStyle.success if action == "ready" else discord.ButtonStyle.secondary,
        )
        for shown, action, label, number in wanted
        if shown
    ]


def question(text: str, label: str, custom_id: CustomId) -> Reply:
    """Asks before something drastic. Nothing happens unless its button is pressed before the step closes."""
    return Reply(text, view_of([ui.Button(label=label, custom_id=str(custom_id), style=discord.ButtonStyle.danger)]))


def with_confirmation(reply: Reply, match: int, wait: int, lines: str) -> Reply:
    """Adds a button that sends these lines, if its id has room for them."""
    custom_id = str(CustomId("confirm", match, wait, unit=lines))
    if lines and len(custom_id) <= 100:
        bare = "; ".join(line.rpartition(": ")[2] for line in lines.split("; "))  # without the names of their stages
        label = shorten(f"Send {bare}", 80)
        button: ui.Item[ui.View] = ui.Button(label=label, custom_id=custom_id, style=discord.ButtonStyle.danger)
        reply.view = view_of([*_within_rows(reply.view.children if reply.view else (), spare=1), button])
    return reply


def sheet(custom_id: CustomId, text: str) -> ui.Modal:
    modal = ui.Modal(
        title="Your orders", custom_id=str(replace(custom_id, action="rewrite", number=fingerprint(text))), timeout=None
    )
    lines: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="lines",
        style=discord.TextStyle.paragraph,
        default=text or None,
        required=False,
        max_length=SHEET_LIMIT,
    )
    modal.add_item(
        ui.Label(text="One order a line", description="Delete a line, and that unit holds.", component=lines)
    )
    modal.stop()
    return modal
