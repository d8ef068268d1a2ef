"""The menus and buttons of a player's private panel."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle, SelectOption, ui

from bot.chat.components import widgets
from bot.chat.components.custom_id import LONGEST_ID, CustomId
from bot.chat.components.widgets import BUTTONS_PER_ROW, LONGEST_BUTTON, MOST_ROWS, Item
from bot.chat.files import text_file
from bot.chat.replies.reply import Reply
from bot.core.text import shorten
from bot.referee.drafting.menus import UNIT_MENU, Menu
from bot.referee.drafting.panel import Panel

TURN_PAGE = ">"  # starts the value of the option that shows another page, whose number follows


def panel_reply(panel: Panel) -> Reply:
    """The panel as a message, without its picture."""
    items = [*_menus(panel), *_buttons(panel)]
    files = [text_file("notices.txt", panel.attachment)] if panel.attachment else []
    return Reply(panel.text, widgets.view_of(_within_rows(items)), files=files)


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


def _menus(panel: Panel) -> Iterator[Item]:
    """The menu of units, and then the menus of the one that has been picked."""
    stage, unit = panel.focus or ("", "")
    if panel.unit_menu:
        options = _options(panel.unit_menu, selected=f"{stage} {unit}")
        yield widgets.menu("Change a unit's orders…", _custom_id(panel, "unit", UNIT_MENU), options)
    for number, menu in enumerate(panel.order_menus, 1):
        yield widgets.menu(f"{unit}: {menu.name}", _custom_id(panel, "pick", number), _options(menu))


def _options(menu: Menu, selected: str = "") -> list[SelectOption]:
    options = [widgets.option(*option, default=option.value == selected) for option in menu.options]
    if menu.next_page is not None:
        label = "More…" if menu.next_page else "Back to the start"
        options.append(widgets.option(f"{label} (this is page {menu.page + 1})", f"{TURN_PAGE}{menu.next_page}"))
    return options


def _buttons(panel: Panel) -> list[Item]:
    """The panel's buttons, the most needed first."""
    _, unit = panel.focus or ("", "")
    buttons = [  # whether it is shown, its label, and its id
        (panel.owes, "Ready", _custom_id(panel, "ready")),
        (panel.is_ready, "Take back Ready", _custom_id(panel, "unready")),
        (panel.round_by_round is False, "Round by round", _custom_id(panel, "rounds", 1)),
        (panel.round_by_round is True, "Fight to the end", _custom_id(panel, "rounds", 0)),
        (panel.has_draft, "Edit as text", _custom_id(panel, "sheet")),
        (panel.can_lead, f"{unit} first", _custom_id(panel, "first")),
        (panel.focus, f"Reset {unit}", _custom_id(panel, "reset")),
        (panel.has_draft, "Doctrine", _custom_id(panel, "doctrine")),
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
