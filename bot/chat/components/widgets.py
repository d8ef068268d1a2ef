"""The buttons and menu parts that several features share, and Discord's limits on them."""

from collections.abc import Iterable, Sequence

import discord
from discord import ButtonStyle, ui

from bot.chat.components.custom_id import CustomId
from bot.chat.replies.reply import Reply
from bot.core.text import shorten
from bot.referee.posts.post import Control

MOST_ROWS = 5
BUTTONS_PER_ROW = 5
LONGEST_OPTION = 100
LONGEST_BUTTON = 80
_CONTROL_STYLES = {
    "force": ButtonStyle.danger,
    "rewind": ButtonStyle.danger,
    "replay": ButtonStyle.danger,
    "join": ButtonStyle.secondary,
    "preview": ButtonStyle.secondary,
    "no": ButtonStyle.secondary,
}

type Item = ui.Item[ui.View]


def view_of(items: Iterable[Item]) -> ui.View | None:
    """The items as a view for a message, or None if there are none."""
    view = ui.View(timeout=None)
    for item in items:
        view.add_item(item)
    view.stop()  # so that discord.py does not keep it: clicks are routed by their ids
    return view if view.children else None


def button(label: str, custom_id: CustomId, style: ButtonStyle = ButtonStyle.secondary) -> Item:
    return ui.Button(label=label, custom_id=str(custom_id), style=style)


def menu(prompt: str, custom_id: CustomId, options: list[discord.SelectOption]) -> Item:
    return ui.Select(custom_id=str(custom_id), placeholder=prompt, options=options)


def option(label: str, value: str, detail: str = "", *, default: bool = False) -> discord.SelectOption:
    description = shorten(detail, LONGEST_OPTION) or None
    return discord.SelectOption(
        label=shorten(label, LONGEST_OPTION), value=value, description=description, default=default
    )


def controls(match: int, wait: int, wanted: Sequence[Control]) -> ui.View | None:
    """The buttons and menus that the referee has asked for under a message."""

    def item(control: Control) -> Item:
        custom_id = CustomId(control.action, match, wait, control.argument)
        if control.action == "substitute":
            return ui.UserSelect(custom_id=str(custom_id), placeholder=control.label)
        return button(control.label, custom_id, _CONTROL_STYLES.get(control.action, ButtonStyle.primary))

    return view_of(map(item, wanted))


def question(text: str, label: str, custom_id: CustomId) -> Reply:
    """Ask before something drastic. Nothing happens unless the one button is pressed."""
    return Reply(text, view_of([button(label, custom_id, ButtonStyle.danger)]))
