"""The point defence fire that small craft can expect in step 3C."""

from collections import Counter

from bot.core.dice import Pool
from bot.games.fullthrust.ai.forecast import Forecast
from bot.games.fullthrust.geometry import Mu, distance
from bot.games.fullthrust.rules import point_defence
from bot.games.fullthrust.rules.area_defence import PD_RADIUS, area_defences, cover_radius, covers, within_cover
from bot.games.fullthrust.rules.interception import on_guard
from bot.games.fullthrust.rules.point_defence_modes import Rank, pd_pool
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Ship, SmallCraft

SPARED = 0.5  # the chance that a mount with another use, or with one shot, fires as point defence


class PointDefence:
    """A ship's point defence, as its enemies and its own fighters can expect it to fire."""

    def __init__(self, ship: Ship) -> None:
        mounts = point_defence.pd_mounts(ship)
        self._samples = {mount.kind: mount for mount in mounts}  # mounts of one kind roll the same dice
        self._numbers = Counter(mount.kind for mount in mounts)

    def kills(self, craft: SmallCraft, length: Mu) -> float:
        """The kills to expect if all of it fired at this one target."""
        total = 0.0
        for kind, mount in self._samples.items():
            if pool := pd_pool(mount, craft, length):
                chance = 1 if point_defence.rank(mount) == Rank.DEDICATED else SPARED
                total += pool.mean * self._numbers[kind] * chance
        return total


class Threats:
    """The enemy craft that one side's point defence may fire at."""

    def __init__(self, table: Table, side: str) -> None:
        self._table = table
        self._craft = point_defence.hostile_craft(table, side)

    def covered_by(self, ship: Ship) -> list[SmallCraft]:
        """Those that a ship could engage, with all of its area defences in area mode."""
        areas = [None] * len(area_defences(ship))
        near = within_cover(ship.at, cover_radius(areas), [ship.tag], self._craft)
        return [craft for craft in near if covers(ship, craft, areas)]

    def shots_for(self, escort: Group) -> list[tuple[SmallCraft, Pool]]:
        """Those that an escort could fire at, with its dice."""
        near = within_cover(escort.at, PD_RADIUS, [escort.charge], self._craft)
        return [(craft, pool) for craft in near if (pool := point_defence.escort_pool(self._table, escort, craft))]


def point_defence_losses(table: Table) -> Forecast:
    """What every side's small craft should lose in 3C, if each ship and escort spreads its fire evenly."""
    losses = Forecast()
    threats = {side: Threats(table, side) for side in table.sides}
    for ship in table.flying_ships():
        if targets := threats[ship.side].covered_by(ship):
            defence = PointDefence(ship)
            for craft in targets:
                losses.add_hits(craft.tag, defence.kills(craft, distance(ship.at, craft.at)) / len(targets))
    for escort in filter(on_guard, table.flying_groups()):
        shots = threats[escort.side].shots_for(escort)
        for craft, pool in shots:
            losses.add_hits(craft.tag, pool.mean / len(shots))
    return losses


def escort_shots(table: Table, escort: Group) -> list[tuple[SmallCraft, Pool]]:
    """What an escort could fire at as point defence, with its dice."""
    return Threats(table, escort.side).shots_for(escort)


def surviving(craft: SmallCraft, losses: Forecast) -> float:
    """The share of its strength that should be left after point defence."""
    return max(0, 1 - losses.hits(craft) / craft.strength)
