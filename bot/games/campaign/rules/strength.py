"""Combat potential, and ship equivalents for pinning."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.games.campaign.components import Fleet, Ship, Squadron
from bot.games.campaign.rules.capacity import FULL_SQUADRON
from bot.games.campaign.rules.supply import supplied
from bot.games.campaign.state import Table


def squadron_compot(table: Table, squadron: Squadron) -> int:
    """A squadron's ComPot. A heavy fighter is 1.5, and the total rounds down (5H.24)."""
    return squadron.strength * 3 // 2 if squadron.craft == "heavy" else squadron.strength * table.combat.pf


def fighter_factors(ship: Ship) -> float:
    """A carrier's heavy fighters give 4/3 each, rounded down (5H.25)."""
    return ship.fighters + ship.heavy * 4 // 3


def ship_compot(table: Table, ship: Ship, in_supply: bool = True) -> float:
    attack = table.factors(ship).attack
    return (attack if in_supply else attack / 2) + fighter_factors(ship) + ship.pfs * table.combat.pf


def working_squadrons(table: Table, fleet: Fleet) -> list[Squadron]:
    """The fleet's squadrons that can fight. Out of supply, none can (5H.23)."""
    squadrons = [each for each in table.aboard(fleet) if each.strength]
    return squadrons if squadrons and supplied(table, fleet) else []


def fleet_compot(table: Table, fleet: Fleet) -> float:
    in_supply = supplied(table, fleet)
    ships = table.cache.get_or_compute(
        ("compot", fleet.tag),
        (fleet.ships, in_supply),
        lambda: sum([ship_compot(table, ship, in_supply) for ship in fleet.ships]),
    )
    if not in_supply:
        return ships
    return ships + sum(squadron_compot(table, each) for each in table.aboard(fleet))


def compot(table: Table, fleets: Iterable[Fleet]) -> int:
    """The ComPot of all these fleets, whatever their flagships could command."""
    return math.floor(sum(fleet_compot(table, fleet) for fleet in fleets))


@dataclass(frozen=True, slots=True)
class Equivalents:
    """Ship equivalents. A spare cripple and a part squadron are each a half, and never make a whole (CW-11)."""

    wholes: int
    halves: int
    cripples: int

    @property
    def value(self) -> float:
        return self.wholes + self.halves / 2


def equivalents(table: Table, fleets: Sequence[Fleet]) -> Equivalents:
    """The fleets' ship equivalents. Casual heavy fighters are pooled by number with the other fighters (5H.32)."""
    hulls = [ship for fleet in fleets if not table.is_fixed(fleet) for ship in fleet.ships]
    cripples = sum(ship.crippled for ship in hulls)
    craft = sum(ship.fighters + ship.heavy + ship.pfs for fleet in fleets for ship in fleet.ships)
    craft += sum(squadron.strength for fleet in fleets for squadron in working_squadrons(table, fleet))
    squadrons, rest = divmod(craft, FULL_SQUADRON)
    return Equivalents(
        len(hulls) - cripples + cripples // 2 + int(squadrons), cripples % 2 + (1 if rest >= 3 else 0), cripples
    )
