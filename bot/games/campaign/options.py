"""The optional rules, which a scenario or the GM may set."""

from pydantic import Field

from bot.core.files import Section
from bot.core.options import Setting, changed, describe, find
from bot.games.campaign.parameters import Points

_EXAMPLES = {"casual_limit": ("2", "4", "6"), "heavy_fighter_cost": ("2", "3")}


class Options(Section):
    heavy_fighters: bool = True  # 5H.0
    pf_flotillas: bool = True
    casual_limit: int = Field(default=4, ge=0, le=12)  # 5H.11
    heavy_fighter_cost: Points = 3  # 5H.13: 2 EP a factor, and a fighter is 1.5 factors


def settings(options: Options) -> list[Setting]:
    """The options, as `/game settings` lists them."""
    return describe(options, _EXAMPLES)


def with_setting(options: Options, name: str, value: str) -> Options:
    """A copy with one option set from the GM's words, or a refusal."""
    return changed(options, find(settings(options), name), value)
