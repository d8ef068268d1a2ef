"""The options that the GM may set before the start."""

from pydantic import Field

from bot.core.files import Section
from bot.core.options import UNLIMITED, Setting, changed, describe, find
from bot.core.scenarios import Turns
from bot.games.fullthrust.rules.setup import apply_options
from bot.games.fullthrust.state import Battle

_EXAMPLES = {
    "attack_factors": (UNLIMITED, "3", "6"),
    "rack_points": ("4 12 24",),
    "points_limit": (UNLIMITED, "500", "1000", "1500", "2000", "3000"),
    "turns": ("6", "8", "12", "20"),
}


class _Terms(Section):
    turns: Turns
    points_limit: int | None = Field(default=None, ge=1, le=1_000_000)


def _terms(state: Battle) -> _Terms:
    return _Terms(turns=state.table.last_turn, points_limit=state.player_fleets.limit if state.player_fleets else None)


def settings(state: Battle) -> list[Setting]:
    every = describe(state.table.options, _EXAMPLES) + describe(_terms(state), _EXAMPLES)
    return [setting for setting in every if state.player_fleets or setting.name != "points_limit"]


def configure(state: Battle, name: str, typed: str) -> Setting:
    table, setting = state.table, find(settings(state), name)
    if setting.name in _Terms.model_fields:
        terms = changed(_terms(state), setting, typed)
        table.last_turn = terms.turns
        if state.player_fleets:
            state.player_fleets.limit = terms.points_limit
    else:
        table.options = changed(table.options, setting, typed)
    apply_options(table)
    return find(settings(state), name)
