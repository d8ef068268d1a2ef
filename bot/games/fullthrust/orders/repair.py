"""`repair`: where a ship's damage control parties, or its repair power, go in step 5A."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import count, listed
from bot.core.words import called
from bot.games.fullthrust.notation import Words, system_of
from bot.games.fullthrust.orders.base import UnitOrder, line_of
from bot.games.fullthrust.orders.draft import lines_of, with_order
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.orders.omissions import omission
from bot.games.fullthrust.rules.repair import repairable
from bot.games.fullthrust.rules.repair_methods import MOST_PARTIES, repair_method
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship

_PARTIES = re.compile(r"(?:with )?(\d{1,3})(?: part(?:y|ies))?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Repair(UnitOrder[Ship]):
    system: str
    parties: int | None = None  # None is as many as can work on it
    kind = "repair"
    answers = ("repairs",)
    verbs = {Ship: ("repair",)}

    @classmethod
    def read(cls, ship: Ship, words: Words, verb: str) -> Order:
        system = system_of(words, ship, ship.systems, "system")
        parties = words.match(_PARTIES)
        return cls(ship.tag, system, int(parties[1]) if parties else None)

    def same_subject(self, other: Order) -> bool:
        # Parties that the player has not used are still the computer's to assign.
        if isinstance(other, Repair):
            return (self.unit, self.system) == (other.unit, other.system)
        return Order.same_subject(self, other)

    def __str__(self) -> str:
        return line_of(self.unit, "repair", self.system, self.parties is not None and f"with {self.parties}")

    def add_order(self, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> list[Order]:
        damaged = [system.label for system in repairable(ship) if system.goes_by(self.system)]
        if not damaged:
            mendable = listed(system.label for system in repairable(ship)) or "nothing"
            raise Illegal(f"{called(ship)} has no {self.system} that can be repaired. It can repair: {mendable}.")
        at_work = {line.system: line.parties or 0 for line in lines_of(draft, ship) if isinstance(line, Repair)}
        label = next((label for label in damaged if label not in at_work), damaged[0])
        free = repair_method(ship).budget(ship) - sum(parties for system, parties in at_work.items() if system != label)
        if ship.traits.regrows:
            return with_order(draft, _by_regrowth(ship, label, free))
        return with_order(draft, _by_parties(ship, label, self.parties, free))

    def describe(self, table: Table) -> str:
        method = repair_method(table.ships[self.unit])
        chance = f"{len(method.faces(self.parties or 0))} in 6 to mend"
        return f"{chance}, and then {method.biomass} biomass" if method.biomass else chance

    @classmethod
    def choices(cls, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> Iterator[Choice]:
        for system in repairable(ship):
            for effort in repair_method(ship).efforts(system):
                yield Choice(cls(ship.tag, system.label, effort), "Repair")
        yield Choice(Hold(ship.tag, by_ship=True), "Repair")


def _by_regrowth(ship: Ship, label: str, free: int) -> Repair:
    cost = ship.system(label).mass
    if cost > free:
        raise Illegal(f"{called(ship)} needs {cost} power to regrow {label}, and has {free} left for repairs.")
    return Repair(ship.tag, label, cost)


def _by_parties(ship: Ship, label: str, asked: int | None, free: int) -> Repair:
    if asked is not None and not 1 <= asked <= MOST_PARTIES:
        raise Illegal(f"From 1 to {MOST_PARTIES} parties can work on one system.")
    parties = asked or min(free, MOST_PARTIES)
    if 0 < parties <= free:
        return Repair(ship.tag, label, parties)
    crew = count(ship.parties, "damage control party", "damage control parties")
    why = f"{called(ship)} has {crew}, and {free} free."
    if free > 0 and ship.parties < parties <= ship.crew:  # it has lost some since the line was written
        return Repair(ship.tag, label, free, omitted=omission([(f"with {parties}", why)]))
    raise Illegal(f"{why} `{ship.tag} clear` frees them all.")
