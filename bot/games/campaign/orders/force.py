"""`K1 force D7C, 3xD5, KH1` and `K1 force without KH1`: who fights in a round (CW-14)."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.games.campaign import narration
from bot.games.campaign.components import Combatant
from bot.games.campaign.hexes import numbered
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.orders.parsing import read_ships_and_squadrons
from bot.games.campaign.rules.battles import combatant_of, squadrons_present
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.forces import AvailableForces, BattleForce, available_forces, best_compots, set_force
from bot.games.campaign.ship_lists import MOST_OF_A_KIND, Pick, comma_separated, pick_of, pieces, select, with_one
from bot.games.campaign.state import Table


@dataclass(frozen=True, slots=True)
class Force(CampaignOrder):
    ships: tuple[Pick, ...] = ()
    squadrons: tuple[str, ...] = ()
    best: bool = True  # the best that can be had without those listed
    kind = "force"
    verbs = ("force",)
    answers = ("forces",)
    instead = "The best force fought instead."

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        best = words.keyword("best") or not words
        without = words.keyword("without", "except")
        if best and not without:
            return cls(unit)
        ships, squadrons = read_ships_and_squadrons(words, words.remainder())
        return cls(unit, ships, squadrons, best=bool(without))

    def words(self) -> tuple[object, ...]:
        units = comma_separated([*self.ships, *self.squadrons])
        if not self.best:
            return "force", units
        return ("force", "without", units) if units else ("force", "best")

    @property
    def always_works(self) -> bool:
        return self.best and not (self.ships or self.squadrons)

    def carry_out(self, turn: TurnContext) -> None:
        table, combatant = turn.table, combatant_of(turn, self.unit)
        set_force(table, combatant, self._force(table, available_forces(table, combatant)))

    def intention(self, table: Table) -> str:
        combatant = table.combatants[self.unit]
        available = available_forces(table, combatant)
        if not available.home:  # the line stands for every round, so it outlasts them
            return "no ships are left"
        summary = available.as_event(self._force(table, available))
        _, theirs = best_compots(table, combatant)
        return f"ComPot {summary.compot} against up to {theirs} at {numbered(combatant.at)}: {narration.force(summary)}"

    def _force(self, table: Table, available: AvailableForces) -> BattleForce:
        force = available.best[0] if self.always_works else self._as_listed(table, available)
        if self.ships or not self.best:
            available.check(force)
        return force

    def _as_listed(self, table: Table, available: AvailableForces) -> BattleForce:
        ships, owner = [*available.mobile, *available.fixed], f"your ships at {numbered(available.at)}"
        named = {ship.id for ship in select(table, ships, self.ships, available.race, owner)}
        if not self.best:
            ships = [*available.fixed, *(ship for ship in available.mobile if ship.id in named)]
            return BattleForce(ships, [table.squadrons[tag] for tag in self.squadrons])
        if any(ship.id in named for ship in available.fixed) or len(named) == len(ships):
            raise Illegal("CW-14: a force needs a flagship, and bases and defence units always fight.")
        return available.best_without(named, self.squadrons)

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        if menu.combatant:
            forces = _forces(menu.view.table, menu.combatant, menu.drafted(Force) or Force(menu.unit))
            yield from (Choice(order, "Battle force") for order in dict.fromkeys(forces))


def _forces(table: Table, combatant: Combatant, drafted: Force) -> Iterator[Force]:
    """The best force, less a squadron or a class; and the drafted force, with one more left out or named."""
    tag, mobile, race = combatant.lead, available_forces(table, combatant).mobile, table.race_of(combatant.lead).name

    yield Force(tag)
    for squadron in squadrons_present(table, combatant):
        yield Force(tag, (), (squadron,))
        if squadron not in drafted.squadrons:
            yield Force(tag, drafted.ships, (*drafted.squadrons, squadron), drafted.best)
    ships = Counter(pick_of(table, piece, race) for piece in pieces(mobile))
    yield from (Force(tag, with_one(drafted.ships, ship), drafted.squadrons, drafted.best) for ship in ships)
    yield from (Force(tag, (replace(ship, count=min(number, MOST_OF_A_KIND)),)) for ship, number in ships.items())
    yield from (Force(tag, (ship,), best=False) for ship in ships)
