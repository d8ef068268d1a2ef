"""The menus and buttons of a player's private panel."""

import asyncio
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from discord import ButtonStyle, ui

from bot.chat.components import widgets
from bot.chat.components.custom_id import LONGEST_ID, CustomId
from bot.chat.components.widgets import BUTTONS_PER_ROW, LONGEST_BUTTON, MOST_OPTIONS, MOST_ROWS, PAGE_SIZE, Item
from bot.chat.files import text_file
from bot.chat.replies.reply import Reply
from bot.core.text import shorten
from bot.referee.drafting.panel import Panel

TURN_PAGE = ">"  # starts the value of the option that shows another page, whose number follows
UNIT_MENU = 0  # the menus of orders are numbered from 1
MOST_ORDER_MENUS = MOST_ROWS - 2  # the unit menu and the buttons have a row each


class MenuPage(NamedTuple):
    menu: int
    page: int


@dataclass(frozen=True, slots=True)
class _Option:
    label: str
    value: str
    describe: Callable[[], str]  # slow, so it is called only for the page that is shown
    default: bool = False


async def panel_reply(build: Callable[[], Panel], page: MenuPage | None = None) -> Reply:
    """Build a panel and its menus in a thread, and return it as a reply. `page` is one that the player turned to."""

    def build_with_items() -> tuple[Panel, list[Item]]:
        panel = build()
        pages = {page.menu: page.page} if page else {}
        return panel, [*_unit_menu(panel, pages), *_order_menus(panel, pages), *_buttons(panel)]

    panel, items = await asyncio.to_thread(build_with_items)
    files = [text_file("notices.txt", panel.attachment)] if panel.attachment else []
    return Reply(panel.text, widgets.view_of(_within_rows(items)), panel.preview, files)


def with_confirmation(reply: Reply, match: int, wait: int, lines: str) -> Reply:
    """Add a button that sends these order lines, if its id has room for them."""
    custom_id = CustomId("confirm", match, wait, texts=("", lines))
    if not lines or len(str(custom_id)) > LONGEST_ID:
        return reply
    without_stages = "; ".join(line.rpartition(": ")[2] for line in lines.split("; "))
    button = widgets.button(shorten(f"Send {without_stages}", LONGEST_BUTTON), custom_id, ButtonStyle.danger)
    items = reply.view.children if reply.view else []
    reply.view = widgets.view_of([*_within_rows(items, spare=1), button])
    return reply


def _custom_id(panel: Panel, action: str, argument: int = 0) -> CustomId:
    """An id whose texts are the stage and the unit that the panel is showing."""
    return CustomId(action, panel.match, panel.wait, argument, panel.focus or ("", ""))


def _unit_menu(panel: Panel, pages: dict[int, int]) -> list[Item]:
    if not panel.units:
        return []
    options = [
        _Option(entry.label, " ".join(entry.focus), entry.describe, entry.focus == panel.focus) for entry in panel.units
    ]
    selected = next((place for place, option in enumerate(options) if option.default), 0)
    page = pages.get(UNIT_MENU, selected // PAGE_SIZE)
    return [_paged_menu("Change a unit's orders…", _custom_id(panel, "unit", UNIT_MENU), options, page)]


def _order_menus(panel: Panel, pages: dict[int, int]) -> list[Item]:
    """The selected unit's menus. The last takes in any for which there is no row."""
    menus = list(panel.menus.items())
    menus, merged = menus[: MOST_ORDER_MENUS - 1], menus[MOST_ORDER_MENUS - 1 :]
    if merged:
        menus.append(
            (", ".join(name for name, _ in merged), [legal for _, legal_lines in merged for legal in legal_lines])
        )
    _, unit = panel.focus or ("", "")
    items = []
    for number, (name, legal_lines) in enumerate(menus, 1):
        by_line = {legal.text: legal for legal in legal_lines if len(legal.text) <= LONGEST_ID}
        options = [_Option(line, line, legal.describe) for line, legal in by_line.items()]
        items.append(_paged_menu(f"{unit}: {name}", _custom_id(panel, "pick", number), options, pages.get(number, 0)))
    return items


def _paged_menu(prompt: str, custom_id: CustomId, options: Sequence[_Option], page: int) -> Item:
    more = []
    if len(options) > MOST_OPTIONS:
        pages = math.ceil(len(options) / PAGE_SIZE)
        page %= pages
        options = options[page * PAGE_SIZE : (page + 1) * PAGE_SIZE]
        more.append(widgets.option(f"More… (this is page {page + 1} of {pages})", f"{TURN_PAGE}{page + 1}"))
    shown = [widgets.option(each.label, each.value, each.describe(), default=each.default) for each in options]
    return widgets.menu(prompt, custom_id, shown + more)


def _buttons(panel: Panel) -> list[Item]:
    """The panel's buttons, the most needed first."""
    _, unit = panel.focus or ("", "")
    buttons = [  # whether it is shown, its label, and its id
        (panel.owes, "Ready", _custom_id(panel, "ready")),
        (panel.is_ready, "Take back Ready", _custom_id(panel, "unready")),
        (panel.round_by_round is False, "Round by round", _custom_id(panel, "rounds", 1)),
        (panel.round_by_round is True, "Fight to the end", _custom_id(panel, "rounds", 0)),
        (panel.preview, "Edit as text", _custom_id(panel, "sheet")),
        (panel.can_lead, f"{unit} first", _custom_id(panel, "first")),
        (panel.focus, f"Reset {unit}", _custom_id(panel, "reset")),
        (panel.preview, "Doctrine", _custom_id(panel, "doctrine")),
    ]
    return [
        widgets.button(label, custom_id, ButtonStyle.success if custom_id.action == "ready" else ButtonStyle.secondary)
        for shown, label, custom_id in buttons
        if shown
    ]


def _within_rows(items: Sequence[Item], spare: int = 0) -> list[Item]:
    """Drop the last buttons if a message has no room for them and for `spare` more."""
    menus = sum(not isinstance(item, ui.Button) for item in items)
    return list(items[: menus + (MOST_ROWS - menus) * BUTTONS_PER_ROW - spare])
