"""`power`: how a ship that uses power splits it among its pools, and whether it can pay for its orders."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Choice, Order
from bot.core.words import called
from bot.games.fullthrust.notation import Words
from bot.games.fullthrust.orders.base import LAUNCH_MENU, UnitOrder, line_of
from bot.games.fullthrust.orders.draft import with_order
from bot.games.fullthrust.registry import names_of
from bot.games.fullthrust.rules.power import allocate, power_needed
from bot.games.fullthrust.rules.repair import repairable
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import either
from bot.games.fullthrust.units import Ship

_POOL = re.compile(r",? ?(m(?:ove)?|a(?:ttack)?|d(?:efen[cs]e)?|r(?:epair)?) ?(\d{1,3})", re.IGNORECASE)
_POOLS = {"m": "move", "a": "attack", "d": "defence", "r": "repair"}


@dataclass(frozen=True, slots=True)
class SetPower(UnitOrder[Ship]):
    move: int | None = None
    attack: int | None = None
    defence: int | None = None
    repair: int | None = None
    kind = "power"
    answers = ("orders",)
    verbs = {Ship: ("power",)}

    @classmethod
    def read(cls, ship: Ship, words: Words, verb: str) -> Order:
        pools = {}
        while found := words.match(_POOL):
            pools[_POOLS[found[1][0].lower()]] = int(found[2])
        if not pools and not words.keyword("auto"):
            raise Unreadable(
                f"Give any of the pools, as in `{ship.tag} power M4 A12 D5 R0`, or `{ship.tag} power auto`."
            )
        return cls(ship.tag, pools.get("move"), pools.get("attack"), pools.get("defence"), pools.get("repair"))

    @property
    def is_idle(self) -> bool:
        return not self.pools

    @property
    def pools(self) -> dict[str, int]:
        """The pools that are given a figure."""
        pools = {"move": self.move, "attack": self.attack, "defence": self.defence, "repair": self.repair}
        return {pool: amount for pool, amount in pools.items() if amount is not None}

    def __str__(self) -> str:
        figures = " ".join(f"{pool[0].upper()}{amount}" for pool, amount in self.pools.items())
        return line_of(self.unit, "power", figures or "auto")

    def add_order(self, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> list[Order]:
        if not ship.traits.uses_power:
            raise Illegal(f"Only a Sa'Vasku ship has power to split, and {called(ship)} is not one.")
        return with_order(draft, self)

    def describe(self, table: Table) -> str:
        ship = table.ships[self.unit]
        power = allocate(ship, [self])
        unused = f", {ship.generated - power.total} UNUSED" if power.total < ship.generated else ""
        return f"A{power.attack} D{power.defence} R{power.repair} of {ship.generated}{unused}, before thrust or drones"

    @classmethod
    def last_choices(cls, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> list[Choice]:
        """The usual splits. Of those that come to the same, the simplest is kept."""
        if not ship.traits.uses_power:
            return []
        splits = [cls(ship.tag), cls(ship.tag, repair=0), cls(ship.tag, defence=0, repair=0)]
        if repairable(ship):
            splits.append(cls(ship.tag, repair=ship.generated // 2))
        simplest = {str(allocate(ship, [split])): split for split in reversed(splits)}
        return [Choice(split, LAUNCH_MENU) for split in reversed(simplest.values())]


def check_total_power(ship: Ship, lines: Sequence[Order]) -> None:
    power, needed = allocate(ship, lines), power_needed(ship, lines)
    if power.total > ship.generated:
        sums = " + ".join(f"{amount} {pool}" for pool, amount in power if amount)
        raise Illegal(f"{called(ship)} needs {power.total} power ({sums}), and generates {ship.generated}.")
    for pool, amount in needed:
        if amount > getattr(power, pool):
            raise Illegal(f"{called(ship)} needs {amount} in its {pool} pool, and its `power` line gives it less.")


def why_too_little_power(ship: Ship, needed: int) -> str:
    """The refusal of shots that cost more than the attack pool holds."""
    costly = either(names_of(lambda spec: spec.biomass_cost))
    return (
        f"{called(ship)} needs {needed} power for that, and has {ship.power.attack}; a {costly} also takes a biomass."
    )
