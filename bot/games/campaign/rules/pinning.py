"""Pinning: to leave a hex, leave as many ship equivalents as the enemy has there (CW-11)."""

from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate

from bot.games.campaign.components import Fleet, Ship
from bot.games.campaign.rules.capacity import spare_capacity
from bot.games.campaign.rules.strength import equivalents, ship_compot
from bot.games.campaign.ship_lists import pieces
from bot.games.campaign.state import Table


def shortfall(table: Table, going: Fleet, rearguard: tuple[Ship, ...] = ()) -> tuple[float, float] | None:
    """What must stay and what would, if that is too little. A half pins only a cripple."""
    alliance = table.alliance(going.race)
    if not (enemies := table.enemies(alliance, going.at)):
        return None
    others = [fleet for fleet in table.friends(alliance, going.at) if fleet.tag != going.tag]
    # With no tag, the rearguard has no squadrons: they go on with their ships (5H.31).
    if rearguard:
        others.append(replace(going, tag="", ships=rearguard))
    staying = equivalents(table, others)
    pin = equivalents(table, enemies)
    # Cripples that have left still count, or whole ships could stand in for them and then leave as well.
    present = [fleet for fleet in table.friends(alliance) if going.at in (fleet.at, *fleet.wake)]
    needed = pin.wholes + min(pin.halves, equivalents(table, present).cripples) / 2
    return None if staying.wholes >= pin.wholes and staying.value >= needed else (needed, staying.value)


def rearguard(table: Table, fleet: Fleet) -> tuple[Ship, ...] | None:
    """The weakest ships that would free the rest, if any can while the rest still carry the squadrons."""
    weakest = sorted(pieces(fleet.ships), key=lambda piece: sum(ship_compot(table, ship) for ship in piece))
    guards = list(accumulate(weakest[:-1]))
    enough = bisect_left(guards, True, key=lambda guard: not shortfall(table, fleet, guard))
    rest = replace(fleet, ships=tuple(ship for piece in weakest[enough + 1 :] for ship in piece))
    return (
        guards[enough]
        if rest.ships and min(spare_capacity(table, rest, "heavy"), spare_capacity(table, rest, "pf")) >= 0
        else None
    )
