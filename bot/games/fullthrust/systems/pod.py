"""The Sa'Vasku pod launcher, whose pods are lances, leeches or interceptors, and the leech that a hit leaves."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from bot.core.dice import Pool
from bot.core.events import EventText
from bot.core.pictures import SystemCard
from bot.games.fullthrust.events import WeaponRoll
from bot.games.fullthrust.events.systems import SystemEvent
from bot.games.fullthrust.geometry import Mu, bands_past_first, distance
from bot.games.fullthrust.orders.fire.volley import Volley
from bot.games.fullthrust.registry import GUNS
from bot.games.fullthrust.rules.armour import Damage
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.damage import hit_ship
from bot.games.fullthrust.rules.gun_pools import TO_HIT_BAND, Aim, takes_power, to_hit
from bot.games.fullthrust.rules.point_defence_modes import PointDefenceMode, Rank, scatter_dice
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.rules.repair_methods import MOST_PARTIES
from bot.games.fullthrust.rules.ship_fire import aim
from bot.games.fullthrust.specs.base import OddsRow, Spec
from bot.games.fullthrust.specs.guns import CLOSE_RANGE, Gun
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship, SmallCraft, Unit
from bot.games.fullthrust.units.systems import System

INTERCEPTOR_RANGE: Mu = 12
LEECH_DAMAGE = 2  # when it hits, and in each later turn


@dataclass(frozen=True, slots=True)
class Leeched(SystemEvent):
    ship: str
    leech: str

    def narrate(self) -> EventText:
        return EventText(f"**{self.ship}** has a leech on its hull, until {self.leech} is repaired away.")


def _interceptor_dice(mount: System, target: SmallCraft, length: Mu) -> Pool | None:
    return scatter_dice(mount, target, length) if length <= INTERCEPTOR_RANGE else None


class PodLauncher(Gun):
    name = "pod"
    aliases = ("pods", "lance")
    manager_names = ("pod_launcher",)
    on_crewed_ships, on_living_ships = False, True
    mass = 3
    reach = 24
    penetration = "piercing"
    loads = ("leech",)  # or else it fires a lance
    power_cost = 3
    biomass_cost = 1
    point_defence = PointDefenceMode(_interceptor_dice, Rank.USED_UP, uses_area_defence=False)
    repair_priority = 0

    def dice(self, gun: System, aim: Aim) -> Pool | None:
        damage = LEECH_DAMAGE if aim.load == "leech" else D6
        return to_hit(aim.target, 3 + bands_past_first(aim.length, TO_HIT_BAND), 1, damage)

    def add_damage(self, damage: Damage, roll: WeaponRoll, volley: Volley) -> None:
        damage.add(roll, "normal" if volley.load == "leech" else self.penetration)

    def after_hit(self, context: StepContext, ship: Ship, target: Ship, roll: WeaponRoll, volley: Volley) -> None:
        """A leech goes on the sheet as a damaged system, so that a repair removes it."""
        if volley.load == "leech" and roll.roll.score:
            number = 1 + max((leech.rating for leech in target.named("leech")), default=0)
            leech = System(label=f"leech-{number}", kind="leech", rating=number, hits=1, side=ship.side)
            leech.ready_turn = context.table.turn + 1
            target.systems.append(leech)
            context.tell(Leeched(target.tag, leech.label))

    def worth_firing(self, table: Table, ship: Ship, gun: System, target: Unit) -> bool:
        """One pod a turn from a healthy ship, if it adds more than its power would in the guns that are fed."""
        if not isinstance(target, Ship) or 2 * ship.hull_left <= ship.hull:
            return False
        pod, pool = aim(table, ship, ship.working({self.kind}), target)[0]
        if gun is not pod or distance(ship.at, target.at) > CLOSE_RANGE:
            return False
        fed_guns = [other for other in ship.working(GUNS) if takes_power(other)]

        def damage_for(power: int) -> float:
            return sum(each.mean for _, each in aim(table, ship, fed_guns, target, Volley(target.tag, power=power)))

        full, rest = damage_for(ship.power.attack), damage_for(ship.power.attack - self.power_cost)
        return not full or (rest > 0 and pool.mean > full - rest)

    def best_load(self, table: Table, target: Unit) -> str | None:
        """A leech outdoes a lance if it has time to feed, on a ship that will be slow to be rid of it."""
        slow_to_repair = isinstance(target, Ship) and target.parties < MOST_PARTIES
        return "leech" if slow_to_repair and table.turn + 2 <= table.last_turn else None

    def odds_rows(self) -> Iterator[OddsRow]:
        note = "What a leech does in later turns is not counted."
        yield self.gun_row("lance-pod", "Lance pod")
        yield self.gun_row("leech-pod", "Leech pod", load="leech", note=note)
        yield self.point_defence_row("interceptor-pod", "Interceptor pod")


class Leech(Spec):
    name = "leech"
    listed = False
    on_surface = False
    once_repaired = "removed"
    repair_priority = 8

    def card(self, table: Table, ship: Ship, system: System) -> SystemCard:
        return SystemCard(label=system.label, condition="impaired", note=f"{LEECH_DAMAGE} a turn")

    def mended(self, ship: Ship, system: System) -> None:
        ship.systems.remove(system)

    def after_repairs(self, context: StepContext, ship: Ship) -> None:
        """Each side's leeches feed together, and it scores for them."""
        feeding = Counter(leech.side for leech in ship.fitted({self.kind}) if leech.ready_turn <= context.table.turn)
        for side, leeches in feeding.items():
            if ship.status == "flying":
                hit_ship(context, ship, ship, 0, Damage(Counter({0: LEECH_DAMAGE * leeches})), side)


SPECS = [PodLauncher(), Leech()]
