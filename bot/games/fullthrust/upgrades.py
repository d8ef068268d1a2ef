"""Bringing a battle stored in an earlier format up to this one."""

from bot.core.stored import Json, Upgrades, rename


def _from_format_1(state: Json) -> None:
    rename(state["table"], salvoes="markers")


UPGRADES: Upgrades = {1: _from_format_1}
