"""Crippling and destroying, one step at a time, and rehousing the fighters that lose their berths (CW-16, CW-18)."""

from collections import Counter
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.games.campaign.components import Casualty, Combatant, Fleet, Ship
from bot.games.campaign.events import Lost
from bot.games.campaign.rules.battles import opponent
from bot.games.campaign.rules.capacity import destroy_surplus, room
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.fleets import heavy_berths
from bot.games.campaign.rules.squadrons import carriers
from bot.games.campaign.rules.supply import supplied
from bot.games.campaign.state import Table

Bay = Literal["fighters", "heavy", "pfs"]
BAYS: tuple[Bay, ...] = ("fighters", "heavy", "pfs")


class Hit(NamedTuple):
    """One way to absorb damage: a ship's hull, one of its small craft, or one of a squadron's."""

    absorbs: int
    fleet: str
    ship: Ship | None = None
    bay: Bay | None = None
    squadron: str | None = None

    @property
    def source(self) -> str | None:
        """What an order calls the craft. None is a hull."""
        return self.squadron or (self.bay and ("pfs" if self.bay == "pfs" else "fighters"))


def in_force(table: Table, combatant: Combatant) -> list[tuple[Fleet, Ship]]:
    fleets, force = table.friends(combatant.alliance, combatant.at), set(combatant.force)
    return [(fleet, ship) for fleet in fleets for ship in fleet.ships if ship.id in force]


def hull_hit(table: Table, fleet: Fleet, ship: Ship) -> Hit:
    return Hit(table.factors(ship).defence, fleet.tag, ship)


def open_hits(table: Table, combatant: Combatant) -> list[Hit]:
    """Every way in which a force could absorb damage. A heavy fighter absorbs 1, as any fighter does (5H.24)."""
    hits, pf = [], table.combat.pf
    for fleet, ship in in_force(table, combatant):
        hits.append(hull_hit(table, fleet, ship))
        if ship.fighters or ship.heavy or ship.pfs:
            hits += [Hit(pf if bay == "pfs" else 1, fleet.tag, ship, bay) for bay in BAYS if getattr(ship, bay)]
    for squadron in (table.squadrons[tag] for tag in combatant.squadrons):
        if squadron.strength and squadron.fleet:
            hits.append(Hit(pf if squadron.craft == "pf" else 1, squadron.fleet, squadron=squadron.tag))
    return hits


def can_be_crippled(table: Table, ship: Ship) -> bool:
    return not ship.crippled and table.design(ship).back is not None


def after_hit(table: Table, ship: Ship) -> Ship | None:
    """The ship once it has been hit: crippled, or None if it is destroyed."""
    return replace(ship, crippled=True) if can_be_crippled(table, ship) else None


def _with(ship: Ship, bay: Bay, number: float) -> Ship:
    if bay == "fighters":
        return replace(ship, fighters=number)
    return replace(ship, heavy=int(number)) if bay == "heavy" else replace(ship, pfs=int(number))


def _places(table: Table, ship: Ship, bay: Bay) -> float:
    return max(ship.heavy, heavy_berths(table, ship)) if bay == "heavy" else float(getattr(table.factors(ship), bay))


def rehouse(table: Table, takers: list[tuple[Fleet, Ship]], bay: Bay, number: float) -> float:
    """Put craft into these ships' free berths. Returns how many found none."""
    for fleet, ship in takers:
        if not number:
            break
        if taken := min(number, _places(table, ship, bay) - getattr(ship, bay)):
            table.update_ships(fleet.tag, [_with(ship, bay, getattr(ship, bay) + taken)])
            number -= taken
    return number


class LossTally:
    """What one combatant loses to one lot of damage."""

    def __init__(self, turn: TurnContext, combatant: Combatant) -> None:
        self.turn, self.table, self.combatant = turn, turn.table, combatant
        self.paid = self.homeless = 0
        self._place = len(turn.logged_events)
        self._craft: Counter[str] = Counter()
        self._casualties: dict[int, Casualty] = {}

    def take(self, hit: Hit, number: int = 1) -> None:
        """Apply a hit. Only a ship's own craft can be taken in any `number` but one."""
        table = self.table
        self.paid += hit.absorbs * number
        if hit.source:
            self._craft[hit.source] += number
        if hit.squadron:
            squadron = table.squadrons[hit.squadron]
            table.squadrons[squadron.tag] = replace(squadron, strength=squadron.strength - 1)
            combatant = table.combatants[self.combatant.lead]
            table.combatants[combatant.lead] = replace(combatant, downed=(*combatant.downed, squadron.tag))
        elif hit.ship and hit.bay:
            table.update_ships(hit.fleet, [_with(hit.ship, hit.bay, max(0, getattr(hit.ship, hit.bay) - number))])
        elif hit.ship:
            self._strike(table.fleets[hit.fleet], hit.ship)

    def _strike(self, fleet: Fleet, ship: Ship) -> None:
        table, left = self.table, after_hit(self.table, ship)
        self._casualties[ship.id] = Casualty(ship.id, fleet.race, table.design(ship).code, destroyed=not left)
        if left:
            factors = table.factors(left)
            left = replace(
                left,
                fighters=min(ship.fighters, factors.fighters),
                heavy=min(ship.heavy, factors.berths),
                pfs=min(ship.pfs, factors.pfs),
            )
            table.update_ships(fleet.tag, [left])
        else:
            self._destroy(fleet, ship)
        destroy_surplus(self.turn, fleet.tag)
        for bay in BAYS:
            if orphans := getattr(ship, bay) - (getattr(left, bay) if left else 0):
                self._rehouse_orphans(fleet, ship, bay, orphans)

    def _destroy(self, fleet: Fleet, ship: Ship) -> None:
        table, combatant = self.table, self.table.combatants[self.combatant.lead]
        rest = [each for each in fleet.ships if each.id != ship.id]
        alone = sum(each.group == ship.group for each in rest) == 1
        table.put(
            replace(fleet, ships=tuple(replace(s, group=0) if alone and s.group == ship.group else s for s in rest))
        )
        table.combatants[combatant.lead] = replace(combatant, wrecks=(*combatant.wrecks, ship))
        victor = table.race_of(opponent(table, combatant).lead)
        points = table.victory.base if table.design(ship).role == "base" else table.victory.ship
        table.races[victor.name] = replace(victor, points=victor.points + points)

    def _rehouse_orphans(self, home: Fleet, carrier: Ship, bay: Bay, orphans: float) -> None:
        """Move a hit carrier's craft to other carriers, or else to squadrons (5H.25). The rest earn minus points."""
        table = self.table
        friends = table.friends(self.combatant.alliance, self.combatant.at)
        kin = [fleet for fleet in friends if fleet.race == home.race]
        takers = [(fleet, ship) for fleet in kin for ship in fleet.ships if ship.race == carrier.race]
        orphans = rehouse(table, takers, bay, orphans)
        may_shelter = bay == "heavy" and carrier in carriers(table, home, carrier.race)
        shelters = [fleet for fleet in friends if may_shelter and fleet.race == carrier.race]
        for squadron in (each for fleet in shelters if supplied(table, fleet) for each in table.aboard(fleet, "heavy")):
            taken = min(int(orphans), room(table, squadron))
            table.squadrons[squadron.tag] = replace(squadron, strength=squadron.strength + taken)
            orphans -= taken
            for cripple in (ship for fleet in kin for ship in table.fleets[fleet.tag].ships if ship.id == carrier.id):
                table.update_ships(home.tag, [replace(cripple, lent=cripple.lent + taken)])
        if lost := int(orphans):
            self._craft["pfs" if bay == "pfs" else "fighters"] += lost
            self.homeless += lost * (table.combat.pf if bay == "pfs" else 1)

    def settle(self, damage: int, *, directed: bool, damage_to_take: int | None, carried: int) -> None:
        """Record the losses, and report them ahead of any fighters that they stranded."""
        table, combatant = self.table, self.table.combatants[self.combatant.lead]
        carried -= self.homeless
        so_far = {each.ship: each for each in combatant.casualties} | self._casualties
        table.combatants[combatant.lead] = replace(
            combatant, damage_to_take=damage_to_take, carried=carried, casualties=tuple(so_far.values())
        )
        if self._craft or self._casualties:
            losses = tuple(self._casualties.values()), tuple(self._craft.items())
            self.turn.tell(
                Lost(combatant.at, combatant.lead, opponent(table, combatant).lead, directed, damage, *losses, carried)
            )
            self.turn.logged_events.insert(self._place, self.turn.logged_events.pop())


def draw_on_reserves(turn: TurnContext) -> None:
    """Between rounds, ordinary fighters fly from ships that were out of the force to fill those that were in it."""
    table = turn.table
    for combatant in table.combatants.values():
        for fleet in table.friends(combatant.alliance, combatant.at):
            for ship in (each for each in fleet.ships if each.fighters and each.id not in combatant.force):
                takers = [pair for pair in in_force(table, combatant) if pair[0].race == fleet.race]
                table.update_ships(
                    fleet.tag, [replace(ship, fighters=rehouse(table, takers, "fighters", ship.fighters))]
                )
