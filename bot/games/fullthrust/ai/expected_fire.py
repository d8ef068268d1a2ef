"""The fire that is already on its way in step 4A: declared attacks, dogfights and ordnance."""

import math

from bot.core.dice import Pool
from bot.games.fullthrust.ai.forecast import Forecast
from bot.games.fullthrust.rules.dogfights import foes
from bot.games.fullthrust.rules.fighter_fire import declared_pool
from bot.games.fullthrust.rules.ordnance import MISSILE_WARHEAD, burst_pool, in_burst, salvo_pool
from bot.games.fullthrust.rules.pools import dogfight_pool
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Marker, SmallCraft, Unit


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


def declared_hits(table: Table, side: str | None) -> Forecast:
    """What a side's groups and markers should do in 4A, as they are now."""
    forecast = Forecast()
    craft: list[SmallCraft] = [*table.flying_groups(side), *table.flying_markers(side)]
    for each in craft:
        for target, pool in declared_fire(table, each):
            forecast.add(target, [pool])
    return forecast
