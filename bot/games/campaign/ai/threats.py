"""Strengths, and the enemies that are free to react, surveyed once for all the ways that a fleet might go."""

import math
from collections.abc import Iterable

from bot.games.campaign.components import Fleet
from bot.games.campaign.hexes import Path, paths
from bot.games.campaign.rules.reaction import can_react, reach
from bot.games.campaign.rules.strength import fleet_compot
from bot.games.campaign.state import Table

ReactionZones = dict[int, list[Fleet]]


def reaction_zones(table: Table, alliance: str) -> ReactionZones:
    """For each hex, the enemy fleets that are able to react to it. No draft changes these."""
    zones: ReactionZones = {}
    for fleet in table.enemies(alliance):
        if can_react(table, fleet):
            for at in paths(fleet.at, reach(table, fleet), table.size):
                zones.setdefault(at, []).append(fleet)
    return zones


class Survey:
    """What an alliance faces on one table, on which nothing moves."""

    def __init__(self, table: Table, alliance: str, zones: ReactionZones) -> None:
        self._table, self._zones = table, zones
        self._engaged = {each.at for each in table.friends(alliance)}
        self._compots: dict[str, float] = {}

    def compot(self, fleets: Iterable[Fleet]) -> int:
        total = 0.0
        for fleet in fleets:
            if fleet.tag not in self._compots:
                self._compots[fleet.tag] = fleet_compot(self._table, fleet)
            total += self._compots[fleet.tag]
        return math.floor(total)

    def reacting(self, way: Path) -> int:
        """The ComPot that could react to a fleet going this way, besides what waits at its end."""
        near = {each.tag: each for at in way for each in self._zones.get(at, ())}
        return self.compot([each for each in near.values() if each.at not in self._engaged and each.at != way[-1]])
