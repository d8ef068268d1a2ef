"""Battle forces: a flagship, as many units as it can command, and at most one casual squadron (CW-14, 5H.4)."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nlargest
from itertools import chain, product

from bot.core.errors import Illegal
from bot.core.text import code
from bot.games.campaign.components import Combatant, Ship, Squadron
from bot.games.campaign.events import Mustered
from bot.games.campaign.hexes import numbered
from bot.games.campaign.rules.battles import opponent
from bot.games.campaign.rules.capacity import FULL_SQUADRON, carries, reasons_barred
from bot.games.campaign.rules.strength import fighter_factors, ship_compot, squadron_compot, working_squadrons
from bot.games.campaign.rules.supply import supplied
from bot.games.campaign.ship_lists import Piece, pieces, write_list
from bot.games.campaign.state import Table


@dataclass(frozen=True, slots=True)
class BattleForce:
    ships: Sequence[Ship]
    squadrons: Sequence[Squadron]


class AvailableForces:
    """What one alliance has in a battle hex. Bases and defence units always fight, and need no command.

    It outlives changes to the table that leave these fleets alone, so it reads only designs and rules from there.
    """

    def __init__(self, table: Table, combatant: Combatant) -> None:
        self.table, self.at, self.lead = table, combatant.at, combatant.lead
        self.race = table.race_of(combatant.lead).name
        fleets = table.friends(combatant.alliance, combatant.at)
        self.home = {ship.id: fleet for fleet in fleets for ship in fleet.ships}
        self.fixed = [ship for fleet in fleets if table.is_fixed(fleet) for ship in fleet.ships]
        self.mobile = [ship for fleet in fleets if not table.is_fixed(fleet) for ship in fleet.ships]
        self.in_supply = {fleet.tag: supplied(table, fleet) for fleet in fleets}
        self.squadrons = {each.tag: each for fleet in fleets for each in table.aboard(fleet)}
        self._ready = [each for fleet in fleets for each in working_squadrons(table, fleet)]
        # Finding the best force weighs each ship many times over.
        self._worth, self._rank = dict[int, float](), dict[int, tuple[int, bool, float]]()
        for fleet in fleets:
            in_supply, is_fixed = self.in_supply[fleet.tag], table.is_fixed(fleet)
            for ship in fleet.ships:
                self._worth[ship.id] = worth = ship_compot(table, ship, in_supply)
                self._rank[ship.id] = table.design(ship).command, is_fixed, worth
        self._capacities = {
            squadron.tag: {ship.id: carries(table, ship, squadron.race) for ship in fleet.ships}
            for fleet in fleets
            for squadron in table.aboard(fleet)
        }

    def worth(self, ships: Sequence[Ship]) -> float:
        return sum([self._worth[ship.id] for ship in ships])

    def flagship(self, ships: Sequence[Ship]) -> Ship:
        return max(ships, key=lambda ship: self._rank[ship.id])

    def slots(self, force: BattleForce) -> int:
        """The command slots that a force takes. A squadron takes one unless it is empty (5H.42)."""
        flagship = self.flagship(force.ships)
        ships = sum(ship.id != flagship.id and bool(self.table.design(ship).speed) for ship in force.ships)
        return ships + sum(bool(squadron.strength) for squadron in force.squadrons)

    def rating(self, force: BattleForce) -> int:
        return self.table.design(self.flagship(force.ships)).command

    def carriers_of(self, squadron: Squadron, ships: Sequence[Ship]) -> list[Ship]:
        return [ship for ship in ships if self.home[ship.id].tag == squadron.fleet]

    def carries(self, squadron: Squadron, ships: Sequence[Ship]) -> int:
        holds = self._capacities[squadron.tag]
        return sum(holds.get(ship.id, 0) for ship in ships)

    def compot(self, force: BattleForce) -> int:
        """A force's ComPot. A casual squadron is one of its few squadrons of fighters (5H.12)."""
        places = self.table.combat.squadrons - sum(
            each.craft == "heavy" and each.strength > 0 for each in force.squadrons
        )
        flown = [ship for ship in force.ships if self.table.design(ship).speed]
        fighters = sum(ship.fighters + ship.heavy for ship in flown)
        idle = min(sum(map(fighter_factors, flown)), max(0, fighters - places * FULL_SQUADRON))
        return math.floor(self.worth(force.ships) - idle) + sum(squadron_compot(self.table, s) for s in force.squadrons)

    @cached_property
    def best(self) -> tuple[BattleForce, int]:
        """The force with the most ComPot, and that ComPot."""
        force = self.best_without((), ()) if self.home else BattleForce((), ())
        return force, self.compot(force)

    def best_without(self, ships: Collection[int], squadrons: Collection[str]) -> BattleForce:
        """The best force without these ids and tags. Docks and convoys stay out while there is anything else."""
        ranked = [piece for piece in self._warships if piece[0].id not in ships]
        if not (ranked or self.fixed):
            ranked = self._ranked(ship for ship in self.mobile if ship.id not in ships)
        flagship = self.flagship([*self.fixed, *chain.from_iterable(ranked)])
        own_group = next((piece for piece in ranked if any(ship is flagship for ship in piece)), ())
        ready = [each for each in self._ready if each.tag not in squadrons]
        kinds = ([None, *(each for each in ready if each.craft == craft)] for craft in ("heavy", "pf"))
        tries = (self._around(own_group, ranked, [each for each in pair if each]) for pair in product(*kinds))
        return max(filter(None, tries), key=self.compot)

    @cached_property
    def _warships(self) -> list[Piece]:
        return self._ranked(ship for ship in self.mobile if self.table.design(ship).role not in ("frd", "convoy"))

    def _ranked(self, ships: Iterable[Ship]) -> list[Piece]:
        return sorted(pieces(ships), key=lambda piece: -self.worth(piece) / len(piece))

    def _around(self, flagship: Piece, ranked: Sequence[Piece], squadrons: Sequence[Squadron]) -> BattleForce | None:
        """The flagship, then the ships that carry the squadrons, then the best of the rest. None if they do not fit."""
        ships = [*self.fixed, *flagship]
        for squadron in squadrons:
            for piece in sorted(ranked, key=lambda piece: -self.carries(squadron, piece) / len(piece)):
                if self.carries(squadron, ships) >= squadron.strength:
                    break
                if piece[0] not in ships:
                    ships += piece
        free = self.rating(BattleForce(ships, ())) - self.slots(BattleForce(ships, squadrons))
        if squadrons and (free < 0 or any(self.carries(each, ships) < each.strength for each in squadrons)):
            return None
        taken = {ship.id for ship in ships}
        for piece in ranked:
            if len(piece) <= free and piece[0].id not in taken:
                ships += piece
                free -= len(piece)
        return BattleForce(ships, squadrons)

    def check(self, force: BattleForce) -> None:
        table = self.table
        for craft, clause in (("heavy", "5H.27"), ("pf", "CW-22")):
            if len(tags := [each.tag for each in force.squadrons if each.craft == craft]) > 1:
                raise Illegal(f"{clause}: a battle force may have only one of {' and '.join(tags)}.")
        if not force.ships:
            raise Illegal("5H.42: a squadron cannot be the flagship. Name the ships that carry it.")
        for squadron in force.squadrons:
            if squadron.fleet not in self.in_supply:
                raise Illegal(f"5H.31: **{squadron.tag}** is not with your ships at {numbered(self.at)}.")
            if not self.in_supply[squadron.fleet]:
                raise Illegal(f"5H.23: **{squadron.tag}** is out of supply, so it cannot function.")
            if (carried := self.carries(squadron, force.ships)) < squadron.strength:
                why = " ".join(reasons_barred(table, self.carriers_of(squadron, force.ships), squadron.race)[:3])
                raise Illegal(
                    f"5H.41: the force must carry all {squadron.strength} of **{squadron.tag}**, and its ships from"
                    f" **{squadron.fleet}** carry {carried}. {why}".rstrip()
                )
        rating, flagship = self.rating(force), code(table.design(self.flagship(force.ships)).code)
        least = nlargest(3, self._rank.values())[-1][0]
        if rating < least:
            raise Illegal(f"CW-14: the flagship is one of the three best-rated there, so it must command {least}.")
        if (slots := self.slots(force)) > rating and (force.squadrons or len(pieces(force.ships)) > 1):
            clause = (
                "5H.42: a squadron takes a slot of command"
                if self.slots(BattleForce(force.ships, ())) <= rating
                else "CW-14"
            )
            raise Illegal(f"{clause}: {flagship} commands {rating} besides itself, and that is {slots}.")

    def as_event(self, force: BattleForce) -> Mustered:
        squadrons = tuple((each.tag, each.strength) for each in force.squadrons if each.strength)
        ships = write_list(self.table, force.ships, self.race)
        return Mustered(self.lead, ships, squadrons, self.compot(force), self.slots(force), self.rating(force))

    def chosen(self, combatant: Combatant) -> BattleForce:
        ships = [ship for ship in (*self.fixed, *self.mobile) if ship.id in combatant.force]
        return BattleForce(ships, [self.squadrons[tag] for tag in combatant.squadrons])


def available_forces(table: Table, combatant: Combatant) -> AvailableForces:
    """The combatant's forces. They are kept until a ship changes, since both sides weigh them several times a round."""
    fleets = table.friends(combatant.alliance, combatant.at)
    given = combatant.lead, [(fleet.tag, fleet.ships, supplied(table, fleet), table.aboard(fleet)) for fleet in fleets]
    topic = "forces", combatant.at, combatant.alliance
    return table.cache.get_or_compute(topic, given, lambda: AvailableForces(table, combatant))


def best_compots(table: Table, combatant: Combatant) -> tuple[int, int]:
    """The ComPot of the best force that each side could now field: this one's first."""
    _, ours = available_forces(table, combatant).best
    _, theirs = available_forces(table, opponent(table, combatant)).best
    return ours, theirs


def set_force(table: Table, combatant: Combatant, force: BattleForce) -> None:
    """Record who fights for the combatant in this round."""
    squadrons = tuple(each.tag for each in force.squadrons if each.strength)
    table.combatants[combatant.lead] = replace(
        combatant, force=tuple(ship.id for ship in force.ships), squadrons=squadrons
    )
