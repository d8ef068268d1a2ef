"""Battle forces: a flagship, as many units as it can command, and at most one casual squadron (CW-14, 5H.4)."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from bot.core.errors import Illegal
from bot.core.text import code
from bot.games.campaign.events import Mustered
from bot.games.campaign.grid import numbered
from bot.games.campaign.lists import Piece, pieces, select, written
from bot.games.campaign.orders import Force, Intensity
from bot.games.campaign.rules.battles import camp_of, foe
from bot.games.campaign.rules.capacity import FULL_SQUADRON, bars, carries
from bot.games.campaign.rules.strength import fighter_factors, ship_compot, squadron_compot, working
from bot.games.campaign.rules.supply import supplied
from bot.games.campaign.rules.turn import Turn
from bot.games.campaign.state import Camp, Ship, Squadron, Table


@dataclass(frozen=True, slots=True)
class Array:
    ships: Sequence[Ship]
    squadrons: Sequence[Squadron]


class Muster:
    """What one alliance has in a battle hex. Bases and defence units always fight, and need no command."""

    def __init__(self, table: Table, camp: Camp) -> None:
        self.table, self.camp = table, camp
        self.fleets = table.friends(camp.alliance, camp.at)
        self.home = {ship.id: fleet for fleet in self.fleets for ship in fleet.ships}
        self.fixed = [ship for fleet in self.fleets if table.is_fixed(fleet) for ship in fleet.ships]
        self.mobile = [ship for fleet in self.fleets if not table.is_fixed(fleet) for ship in fleet.ships]
        self.in_supply = {fleet.tag: supplied(table, fleet) for fleet in self.fleets}
        # Finding the best force weighs each ship many times over.
        ships = [(ship, self.in_supply[fleet.tag]) for fleet in self.fleets for ship in fleet.ships]
        self._worth = {ship.id: ship_compot(table, ship, in_supply) for ship, in_supply in ships}
        self._rank = {
            ship.id: (table.design(ship).command, table.is_fixed(self.home[ship.id]), self._worth[ship.id])
            for ship, _ in ships
        }
        self._holds = {
            squadron.tag: {ship.id: carries(table, ship, squadron.race) for ship in fleet.ships}
            for fleet in self.fleets
            for squadron in table.aboard(fleet)
        }

    def worth(self, ships: Sequence[Ship]) -> float:
        return sum(self._worth[ship.id] for ship in ships)

    def flagship(self, ships: Sequence[Ship]) -> Ship:
        return max(ships, key=lambda ship: self._rank[ship.id])

    def slots(self, array: Array) -> int:
        """A squadron is an independent one, and takes a slot unless it is empty (5H.42)."""
        flagship = self.flagship(array.ships)
        ships = sum(ship is not flagship and bool(self.table.design(ship).speed) for ship in array.ships)
        return ships + sum(bool(squadron.strength) for squadron in array.squadrons)

    def rating(self, array: Array) -> int:
        return self.table.design(self.flagship(array.ships)).command

    def carriers_of(self, squadron: Squadron, ships: Sequence[Ship]) -> list[Ship]:
        return [ship for ship in ships if self.home[ship.id].tag == squadron.fleet]

    def carries(self, squadron: Squadron, ships: Sequence[Ship]) -> int:
        holds = self._holds[squadron.tag]
        return sum(holds.get(ship.id, 0) for ship in ships)

    def compot(self, array: Array) -> int:
        """A casual squadron is one of the force's few squadrons of fighters, as a carrier's would be (5H.12)."""
        places = self.table.combat.squadrons - sum(
            each.craft == "heavy" and each.strength > 0 for each in array.squadrons
        )
        flown = [ship for ship in array.ships if self.table.design(ship).speed]
        fighters = sum(ship.fighters + ship.heavy for ship in flown)
        idle = min(sum(map(fighter_factors, flown)), max(0, fighters - places * FULL_SQUADRON))
        return math.floor(self.worth(array.ships) - idle) + sum(squadron_compot(self.table, s) for s in array.squadrons)

    def best(self, ships: Sequence[Ship], barred: Sequence[str] = ()) -> Array:
        """The most ComPot. Docks and convoys stay out while there is anything else."""
        fit = [ship for ship in ships if self.table.design(ship).role not in ("frd", "convoy")]
        ranked = sorted(pieces(fit if fit or self.fixed else ships), key=lambda piece: -self.worth(piece) / len(piece))
        ready = [each for fleet in self.fleets for each in working(self.table, fleet) if each.tag not in barred]
        kinds = ([None, *(each for each in ready if each.craft == craft)] for craft in ("heavy", "pf"))
        tries = (self._around(ranked, [each for each in pair if each]) for pair in product(*kinds))
        return max((array for arrays in tries for array in arrays), key=self.compot)

    def _around(self, ranked: Sequence[Piece], squadrons: Sequence[Squadron]) -> Iterator[Array]:
        """The flagship, then the ships that carry the squadrons, then the best of the rest."""
        flagship = self.flagship([*self.fixed, *(ship for piece in ranked for ship in piece)])
        ships = [*self.fixed, *(ship for piece in ranked if flagship in piece for ship in piece)]
        for squadron in squadrons:
            for piece in sorted(ranked, key=lambda piece: -self.carries(squadron, piece) / len(piece)):
                if self.carries(squadron, ships) >= squadron.strength:
                    break
                if piece[0] not in ships:
                    ships += piece
        free = self.rating(Array(ships, ())) - self.slots(Array(ships, squadrons))
        if squadrons and (free < 0 or any(self.carries(each, ships) < each.strength for each in squadrons)):
            return
        for piece in ranked:
            if len(piece) <= free and piece[0] not in ships:
                ships += piece
                free -= len(piece)
        yield Array(ships, squadrons)

    def check(self, array: Array) -> None:
        table = self.table
        for craft, clause in (("heavy", "5H.27"), ("pf", "CW-22")):
            if len(tags := [each.tag for each in array.squadrons if each.craft == craft]) > 1:
                raise Illegal(f"{clause}: a battle force may have only one of {' and '.join(tags)}.")
        if not array.ships:
            raise Illegal("5H.42: a squadron cannot be the flagship. Name the ships that carry it.")
        for squadron in array.squadrons:
            if squadron.fleet not in self.in_supply:
                raise Illegal(f"5H.31: **{squadron.tag}** is not with your ships at {numbered(self.camp.at)}.")
            if not self.in_supply[squadron.fleet]:
                raise Illegal(f"5H.23: **{squadron.tag}** is out of supply, so it cannot function.")
            if (carried := self.carries(squadron, array.ships)) < squadron.strength:
                why = " ".join(bars(table, self.carriers_of(squadron, array.ships), squadron.race)[:3])
                raise Illegal(
                    f"5H.41: the force must carry all {squadron.strength} of **{squadron.tag}**, and its ships from"
                    f" **{squadron.fleet}** carry {carried}. {why}".rstrip()
                )
        rating, flagship = self.rating(array), code(table.design(self.flagship(array.ships)).code)
        least = sorted((table.design(ship).command for ship in (*self.fixed, *self.mobile)), reverse=True)[:3][-1]
        if rating < least:
            raise Illegal(f"CW-14: the flagship is one of the three best-rated there, so it must command {least}.")
        if (slots := self.slots(array)) > rating and (array.squadrons or len(pieces(array.ships)) > 1):
            clause = (
                "5H.42: a squadron takes a slot of command" if self.slots(Array(array.ships, ())) <= rating else "CW-14"
            )
            raise Illegal(f"{clause}: {flagship} commands {rating} besides itself, and that is {slots}.")

    def told(self, array: Array) -> Mustered:
        race = self.table.fleets[self.camp.lead].race
        squadrons = tuple((each.tag, each.strength) for each in array.squadrons if each.strength)
        ships = written(self.table, array.ships, race)
        return Mustered(self.camp.lead, ships, squadrons, self.compot(array), self.slots(array), self.rating(array))

    def chosen(self) -> Array:
        ships = [ship for ship in (*self.fixed, *self.mobile) if ship.id in self.camp.force]
        return Array(ships, [self.table.squadrons[tag] for tag in self.camp.squadrons])


def odds(table: Table, camp: Camp) -> tuple[int, int]:
    """The ComPot of the best force that each side could now field: this one's first."""
    return _utmost(table, camp), _utmost(table, foe(table, camp))


def _utmost(table: Table, camp: Camp) -> int:
    def work() -> int:
        muster = Muster(table, camp)
        return muster.compot(muster.best(muster.mobile)) if muster.home else 0

    fleets = table.friends(camp.alliance, camp.at)
    given = (fleets, [supplied(table, fleet) for fleet in fleets], *table.squadrons.values(), table.combat)
    return table.memo.kept(("utmost", camp.alliance, camp.at), given, work)


def choose(turn: Turn, order: Force) -> None:
    table, camp = turn.table, camp_of(turn, order.unit)
    muster, race = Muster(table, camp), table.fleets[camp.lead].race
    named = select(table, [*muster.mobile, *muster.fixed], order.ships, race, f"your ships at {numbered(camp.at)}")
    if order.best:
        rest = [ship for ship in muster.mobile if ship not in named]
        if any(ship in muster.fixed for ship in named) or not (rest or muster.fixed):
            raise Illegal("CW-14: a force needs a flagship, and bases and defence units always fight.")
        array = muster.best(rest, order.squadrons)
    else:
        ships = [*muster.fixed, *(ship for ship in named if ship not in muster.fixed)]
        array = Array(ships, [table.squadrons[tag] for tag in order.squadrons])
    if order.ships or not order.best:
        muster.check(array)
    squadrons = tuple(each.tag for each in array.squadrons if each.strength)
    table.camps[camp.lead] = replace(camp, force=tuple(ship.id for ship in array.ships), squadrons=squadrons)
    turn.tell(muster.told(array))


def intensity_by_odds(table: Table, camp: Camp) -> int:
    """The stronger force presses the attack, and a much weaker one keeps its distance."""
    ours, theirs = odds(table, camp)
    if ours > theirs:
        return 4
    return 1 if ours < 0.75 * theirs else 2


def set_intensity(turn: Turn, order: Intensity) -> None:
    camp = camp_of(turn, order.unit)
    turn.table.camps[camp.lead] = replace(camp, intensity=order.level or intensity_by_odds(turn.table, camp))
