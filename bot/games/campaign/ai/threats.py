"""The enemy fleets that are free to react, surveyed once for all the ways that a fleet might go."""

import math
from functools import cache

from bot.games.campaign.hexes import Path, paths
from bot.games.campaign.rules.reaction import can_react, reach
from bot.games.campaign.rules.strength import fleet_compot
from bot.games.campaign.state import Table


class ReactionThreats:
    def __init__(self, table: Table, alliance: str) -> None:
        engaged = {each.at for each in table.friends(alliance)}
        free = [each for each in table.enemies(alliance) if each.at not in engaged and can_react(table, each)]
        self._reaches = [(each, paths(each.at, reach(table, each), table.size).keys()) for each in free]
        self._compot = cache(lambda tag: fleet_compot(table, table.fleets[tag]))

    def reacting(self, way: Path) -> int:
        """The ComPot that could react to a fleet going this way, besides what waits at its end."""
        near = (each.tag for each, hexes in self._reaches if each.at not in way[-1:] and not hexes.isdisjoint(way))
        return math.floor(sum(map(self._compot, near)))
