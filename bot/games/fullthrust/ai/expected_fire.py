"""The fire that is coming whatever else is decided: point defence, and the attacks that have been declared."""

import math
from collections import Counter

from bot.core.dice import Pool
from bot.games.fullthrust.ai.forecast import Forecast
from bot.games.fullthrust.geometry import Mu, distance
from bot.games.fullthrust.rules import point_defence
from bot.games.fullthrust.rules.area_defence import area_defences, covers
from bot.games.fullthrust.rules.dogfights import foes
from bot.games.fullthrust.rules.fighter_fire import declared_pool
from bot.games.fullthrust.rules.interception import on_guard
from bot.games.fullthrust.rules.ordnance import MISSILE_WARHEAD, burst_pool, in_burst, salvo_pool
from bot.games.fullthrust.rules.point_defence_modes import Rank, pd_pool
from bot.games.fullthrust.rules.pools import dogfight_pool
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Marker, Ship, SmallCraft, Unit

SPARED = 0.5  # the chance that a mount with another use, or with one shot, fires as point defence


class PointDefence:
    """A ship's point defence, as its enemies and its own fighters can expect it to fire."""

    def __init__(self, ship: Ship) -> None:
        mounts = point_defence.pd_mounts(ship)
        self._samples = {mount.kind: mount for mount in mounts}  # mounts of one kind roll the same dice
        self._numbers = Counter(mount.kind for mount in mounts)

    def kills(self, craft: SmallCraft, length: Mu) -> float:
        """If all of it fired at this one target."""
        total = 0.0
        for kind, mount in self._samples.items():
            if pool := pd_pool(mount, craft, length):
                total += (
                    pool.mean * self._numbers[kind] * (1 if point_defence.rank(mount) == Rank.DEDICATED else SPARED)
                )
        return total


def point_defence_losses(table: Table) -> Forecast:
    """What every side's small craft should lose in 3C, if each ship and escort spreads its fire evenly."""
    losses = Forecast()
    hostile = {side: point_defence.hostile_craft(table, side) for side in table.sides}
    for ship in table.flying_ships():
        areas = [None] * len(area_defences(ship))
        if targets := [craft for craft in hostile[ship.side] if covers(ship, craft, areas)]:
            defence = PointDefence(ship)
            for craft in targets:
                losses.add_hits(craft.tag, defence.kills(craft, distance(ship.at, craft.at)) / len(targets))
    for escort in (group for group in table.flying_groups() if on_guard(group)):
        shots = escort_shots(table, escort)
        for craft, pool in shots:
            losses.add_hits(craft.tag, pool.mean / len(shots))
    return losses


def escort_shots(table: Table, escort: Group) -> list[tuple[SmallCraft, Pool]]:
    """What an escort could fire at as point defence, with its dice."""
    hostile = point_defence.hostile_craft(table, escort.side)
    return [(craft, pool) for craft in hostile if (pool := point_defence.escort_pool(table, escort, craft))]


def declared_fire(table: Table, craft: SmallCraft) -> list[tuple[Unit, Pool]]:
    """The dice that a group or marker has still to roll in 4A, at each of its targets."""
    if isinstance(craft, Marker):
        return _ordnance_fire(table, craft)
    if craft.dogfight:
        return [] if craft.fired else _dogfight_fire(table, craft)
    pool = declared_pool(table, craft)
    return [(table[craft.attack.target], pool)] if craft.attack and pool else []


def _ordnance_fire(table: Table, marker: Marker) -> list[tuple[Unit, Pool]]:
    if marker.type == "bolt":
        return [(unit, pool) for unit in in_burst(table, marker) if (pool := burst_pool(marker.strength, unit))]
    target = table.live(marker.target)
    return [(target, warhead(marker))] if target else []


def warhead(marker: Marker) -> Pool:
    """The damage of a salvo or a lone missile."""
    return salvo_pool(marker) if marker.type == "salvo" else MISSILE_WARHEAD


def _dogfight_fire(table: Table, group: Group) -> list[tuple[Unit, Pool]]:
    enemies = foes(table, group)
    targets = [foe for foe in enemies if foe.tag in group.foes] or enemies
    return [(foe, dogfight_pool(group, foe.defence, math.ceil(group.strength / len(targets)))) for foe in targets]


def surviving(craft: SmallCraft, losses: Forecast) -> float:
    """The share of its strength that should be left after point defence."""
    return max(0, 1 - losses.hits(craft) / craft.strength)


def declared_hits(table: Table, side: str | None) -> Forecast:
    """What a side's groups and markers should do in 4A, as they are now."""
    forecast = Forecast()
    craft: list[SmallCraft] = [*table.flying_groups(side), *table.flying_markers(side)]
    for each in craft:
        for target, pool in declared_fire(table, each):
            forecast.add(target, [pool])
    return forecast
