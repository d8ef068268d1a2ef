"""Strengths, and the enemies that are free to react, surveyed once for all the ways that a fleet might go."""

import math
from collections.abc import Iterable
from functools import cached_property

from bot.games.campaign.ai.planner import Planner
from bot.games.campaign.components import Fleet
from bot.games.campaign.hexes import Path, paths
from bot.games.campaign.rules.movement import hexes_left
from bot.games.campaign.rules.reaction import can_react, reach
from bot.games.campaign.rules.strength import fleet_compot
from bot.games.campaign.rules.victory import score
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
    """What a side faces on the table as its draft so far leaves it. It is out of date once a line is added."""

    def __init__(self, planner: Planner, zones: ReactionZones) -> None:
        self._planner, self._table, self._zones = planner, planner.table, zones
        self._engaged = {each.at for each in planner.table.friends(planner.race.alliance)}
        self._compots: dict[str, float] = {}

    @cached_property
    def yet_to_move(self) -> list[tuple[Fleet, int]]:
        """The side's fleets that have no line, and how far each could go."""
        return [(fleet, hexes_left(self._table, fleet)) for fleet in self._planner.undecided]

    @cached_property
    def is_behind(self) -> bool:
        scores = {alliance: score(self._table, alliance) for alliance in self._table.alliances}
        return scores[self._planner.race.alliance] < max(scores.values())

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
