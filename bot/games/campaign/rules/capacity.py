"""How many casual heavy fighters ships can carry, and what becomes of the rest (5H.21 to 5H.28).

Casual PFs ride on the same ships in the same numbers, on links of their own (CW-22).
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from bot.core.text import code
from bot.games.campaign.components import CraftKind, Fleet, Ship, Squadron
from bot.games.campaign.counters import Design
from bot.games.campaign.events import Assigned, Stranded
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.state import Table

NOUNS: dict[CraftKind, str] = {"heavy": "heavy fighter", "pf": "PF"}
FULL_SQUADRON = 6
LARGE = 7  # factors, from which a ship carries two
CARRIER_POD = 6  # fighter factors
_CARRY_ONE = {("romulan", "FAL"), ("gorn", "HDS"), ("gorn", "LTT")}
_BANNED = {
    "tender": "PF tenders and space control ships",
    "police": "police ships",
    "andromedan": "Andromedan ships",
    "auxiliary": "auxiliary carriers and tenders",
    "monitor": "monitors",
    "frd": "repair docks",
    "convoy": "convoys",
    "pdu": "planetary defence units",
    "base": "bases",
}


@lru_cache(maxsize=64)
def canonical_race(race: str) -> str:
    """The name by which rule 5H knows a race."""
    return race.casefold().removesuffix("s")


def why_barred(table: Table, ship: Ship, race: str) -> str | None:
    """The clause that keeps this race's squadrons off the ship, if one does."""
    design = table.design(ship)
    role = "andromedan" if canonical_race(ship.race) == "andromedan" else design.role
    if role in _BANNED:
        return f"5H.22: {_BANNED[role]} carry none"
    if ship.captured or ship.race != race:
        return f"5H.23: {'captured' if ship.captured else 'foreign'} ships carry none"
    is_tug = role == "tug" or (canonical_race(ship.race), design.code) == ("lyran", "SR")
    if is_tug and not any(_qualifies(table.designs[pod]) for pod in ship.pods):
        return "5H.28: this tug has no carrier pod of 6 or more factors, and no SCS pod"
    return None


def _qualifies(pod: Design) -> bool:
    fighters = pod.front.fighters + pod.front.heavy
    return fighters >= CARRIER_POD or bool(fighters and pod.front.pfs)


def carries(table: Table, ship: Ship, race: str) -> int:
    """How many casual craft a ship can carry, by its own factors, since a pod adds none (5H.24, 5H.28)."""
    design = table.design(ship)
    if why_barred(table, ship, race):
        return 0
    if design.role == "battleship":
        return 4
    if (canonical_race(ship.race), design.code) in _CARRY_ONE:
        return 1
    side = design.back if ship.crippled and design.back else design.front
    return 2 if max(side.attack, side.defence) >= LARGE else 1


def capacity(table: Table, ships: Iterable[Ship], race: str) -> int:
    return sum(carries(table, ship, race) for ship in ships)


def _fleet_capacity(table: Table, fleet: Fleet) -> int:
    """A fleet's capacity. It is cached, since it is asked for after every order."""
    return table.cache.get_or_compute(
        ("capacity", fleet.tag), (fleet.ships, fleet.race), lambda: capacity(table, fleet.ships, fleet.race)
    )


def reasons_barred(table: Table, ships: Iterable[Ship], race: str) -> list[str]:
    """Why each class that carries nothing does not."""
    found = ((table.design(ship).code, why_barred(table, ship, race)) for ship in ships)
    return list(dict.fromkeys(f"{why} ({code(name)})." for name, why in found if why))


def spare_capacity(table: Table, fleet: Fleet, craft: CraftKind) -> int:
    """The capacity that a fleet's squadrons leave unused (5H.21). Below zero, there is a surplus."""
    return _fleet_capacity(table, fleet) - sum(each.strength for each in table.aboard(fleet, craft))


def room(table: Table, squadron: Squadron) -> int:
    """How many more craft a squadron could take."""
    fleet = table.fleets.get(squadron.fleet or "")
    return min(FULL_SQUADRON - squadron.strength, spare_capacity(table, fleet, squadron.craft)) if fleet else 0


def destroy_surplus(turn: TurnContext, only: str | None = None) -> None:
    """Destroy the craft that no ship can carry, for no minus points (5H.24).

    The smallest squadron loses first, unless its owner names another. `only` is a fleet's tag, if no other has changed.
    """
    table = turn.table
    assigned = (each for each in table.squadrons.values() if each.fleet and only in (None, each.fleet))
    for squadron in sorted(assigned, key=lambda each: (each.tag != turn.losing, each.strength)):
        fleet = table.fleets.get(squadron.fleet or "")
        carried = _fleet_capacity(table, fleet) if fleet else 0
        riding = sum(each.strength for each in table.aboard(fleet, squadron.craft)) if fleet else squadron.strength
        lost = min(squadron.strength, max(0, riding - carried))
        if lost:
            turn.tell(Stranded(squadron.race, squadron.tag, squadron.craft, lost, carried))
        elif not carried:
            turn.tell(Assigned(squadron.tag, None))
        if lost or not carried:
            kept = squadron.fleet if carried else None
            table.squadrons[squadron.tag] = replace(squadron, strength=squadron.strength - lost, fleet=kept)
