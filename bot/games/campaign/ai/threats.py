"""The enemy fleets that are free to react, surveyed once for all the ways that a fleet might go."""

import math
from collections.abc import KeysView
from functools import cache

from bot.games.campaign.components import Fleet
from bot.games.campaign.hexes import Path, paths
from bot.games.campaign.rules.reaction import can_react, reach
from bot.games.campaign.rules.strength import fleet_compot
from bot.games.campaign.state import Table

ReactionZones = list[tuple[Fleet, KeysView[int]]]


def reaction_zones(table: Table, alliance: str) -> ReactionZones:
    """Each enemy fleet that is able to react, with the hexes in its reach. No draft changes these."""
    able = [each for each in table.enemies(alliance) if can_react(table, each)]
    return [(each, paths(each.at, reach(table, each), table.size).keys()) for each in able]


class ReactionThreats:
    """The enemy fleets that are free to react on one table."""

    def __init__(self, table: Table, alliance: str, zones: ReactionZones) -> None:
        engaged = {each.at for each in table.friends(alliance)}
        self._zones = [(fleet, hexes) for fleet, hexes in zones if fleet.at not in engaged]
        self._compot = cache(lambda tag: fleet_compot(table, table.fleets[tag]))

    def reacting(self, way: Path) -> int:
        """The ComPot that could react to a fleet going this way, besides what waits at its end."""
        near = [each.tag for each, hexes in self._zones if not hexes.isdisjoint(way) and each.at != way[-1]]
        return math.floor(sum(map(self._compot, near)))
