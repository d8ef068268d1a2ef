"""Autocomplete, made safe against Discord sending a choice's label in place of its value.

Every label is its value and then a detail, and the detail is taken off again before any command sees the option."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from discord import app_commands

from bot.chat.interaction import Interaction, RefereeClient
from bot.core.errors import Refusal
from bot.core.text import shorten
from bot.referee.drafting.completions import LONGEST, MOST
from bot.referee.drafting.lines import DETAIL, without_detail

_DOT_IN_VALUE = DETAIL.replace(" ", "\N{NO-BREAK SPACE}")  # for a name that has the same dot in it
_LISTS = {"ships"}  # options in which a comma ends the detail, so that a player can pick one and type the next
log = logging.getLogger(__name__)


def suggesting(
    find: Callable[[Interaction, str], Awaitable[list[tuple[str, str]]]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    """Make an autocomplete callback from a function that finds labels and values. On an error it offers none."""

    async def autocomplete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        try:
            found = await find(interaction, typed)
        except Refusal:
            return []
        except Exception:
            log.exception("Autocomplete %d failed.", interaction.id)
            return []
        return [_choice(label, value) for label, value in found[:MOST]]

    return autocomplete


def _choice(label: str, value: str) -> app_commands.Choice[str]:
    # A `;` ends the detail, so that a player can pick one order line and go on to type the next.
    detail = label.removeprefix(value).removeprefix(DETAIL).strip().replace(";", ",")
    value = value.replace(DETAIL, _DOT_IN_VALUE)
    if not detail or len(value + DETAIL) >= LONGEST:
        return app_commands.Choice(name=value, value=value)
    return app_commands.Choice(name=shorten(value + DETAIL + detail, LONGEST), value=value)


class CommandTree(app_commands.CommandTree[RefereeClient]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Turn labels back into values. This is discord.py's one hook before it reads the options."""
        if isinstance(interaction.command, app_commands.Command):
            suggested = {each.display_name for each in interaction.command.parameters if each.autocomplete}
            for option in _options(interaction.data):
                if option["name"] in suggested:
                    labels = option["value"].split(",") if option["name"] in _LISTS else [option["value"]]
                    option["value"] = ",".join(map(without_detail, labels)).replace(_DOT_IN_VALUE, DETAIL)
        return True


def _options(data: Any) -> list[dict[str, Any]]:
    """The options that were filled in, from under a subcommand if there is one."""
    options: list[dict[str, Any]] = data.get("options", [])
    if options and "value" not in options[0]:
        return _options(options[0])
    return options
