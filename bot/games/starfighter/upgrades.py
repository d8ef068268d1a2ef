"""Bringing a mission stored in an earlier format up to this one."""

from bot.core.stored import Json, Upgrades


def _from_format_1(table: Json) -> None:
    """Work out which Stars the scenario did not name: a side's only Star, if it is listed first."""
    table["default_stars"], table["never_stars"] = [], []
    sides = table["sides"][:1] if table["options"]["solo"] else table["sides"]
    for side in sides:
        own = [tag for tag, craft in table["craft"].items() if craft["side"] == side]
        stars = [tag for tag in own if table["craft"][tag]["star"]]
        if stars == own[:1]:
            table["default_stars"] += own[:1]
        elif not stars:
            table["never_stars"] += own[:1]


UPGRADES: Upgrades = {1: _from_format_1}
