"""The optional rules and the limits of a battle, which a scenario or the GM may set."""

from typing import Literal

from pydantic import Field, NonNegativeInt

from bot.core.files import Section
from bot.core.options import UNLIMITED, Setting, describe
from bot.core.scenarios import Turns

_EXAMPLES = {
    "attack_factors": (UNLIMITED, "3", "6"),
    "rack_points": ("4 12 24",),
    "points_limit": (UNLIMITED, "500", "1000", "1500", "2000", "3000"),
    "turns": ("6", "8", "12", "20"),
}


class Options(Section):
    launch_distance: Literal[0, 3] = 0
    fighter_movement: Literal["velocity", "fixed"] = "velocity"
    attack_factors: int | None = Field(default=None, ge=1, le=99)
    kinetic_fighters: bool = True
    sheltered_dogfights: bool = False
    rack_points: tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt] = (4, 12, 24)
    movement: Literal["cinematic", "vector"] = "cinematic"
    core_systems: bool = False
    aft_fire: bool = False
    morale: bool = False
    aces: bool = False


class Limits(Section):
    """The settings that are not rules."""

    turns: Turns
    points_limit: int | None = Field(default=None, ge=1, le=1_000_000)


def settings(options: Options, limits: Limits) -> list[Setting]:
    """The options and limits, as `/game settings` lists them."""
    return describe(options, _EXAMPLES) + describe(limits, _EXAMPLES)
