"""The board's lines: how each alliance stands."""

from bot.core.options import unusual
from bot.core.text import count, escape
from bot.games.campaign.components import Race
from bot.games.campaign.rules.victory import score
from bot.games.campaign.state import Table


def summary(table: Table) -> list[str]:
    lines = []
    for alliance in table.alliances:
        races = "; ".join(_race_in_brief(table, race) for race in table.members(alliance))
        lines.append(f"**{escape(alliance)}**: {score(table, alliance):g} VP. {races}")
    if table.victory.target and not table.over:
        lines.append(f"-# Reach {table.victory.target:g} VP, and be ahead, to win early.")
    return lines + unusual(table.options)


def _race_in_brief(table: Table, race: Race) -> str:
    units = sum(len(fleet.ships) for fleet in table.fleets_of(race.name))
    holdings = f"{count(units, 'unit')}, {race.ep:g} EP"
    return holdings if race.name == race.alliance else f"{race.name} {holdings}"
