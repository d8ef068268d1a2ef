"""The base class of guns, which a `fire` line aims. A gun needs a fire control, and fires once in step 4A."""

from collections.abc import Iterator, Sequence

from bot.core.dice import Pool
from bot.games.fullthrust.events import WeaponRoll
from bot.games.fullthrust.geometry import Arc, Mu, distance
from bot.games.fullthrust.orders.fire.volley import Volley
from bot.games.fullthrust.registry import GUNS
from bot.games.fullthrust.rules.armour import Damage, Penetration
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.gun_pools import Aim, gun_pool, times
from bot.games.fullthrust.specs.base import OddsRow, Spec
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship, Unit
from bot.games.fullthrust.units.systems import System

CLOSE_RANGE: Mu = 12  # within which the computer spends a shot that it cannot get back


class Gun(Spec):
    job = GUNS
    most_arcs = 1
    repair_priority = 4.0
    repair_group = "weapons"

    reach: Mu
    penetration: Penetration = "normal"
    own_fire_control = False  # it cannot share one with other kinds of gun
    aims_at_system = False  # a line may name the system that it hits, with `at`
    takes_power = False  # a line may feed it, with `power`. One mount carries all of a volley's power.
    loads: tuple[str, ...] = ()  # words in a line that change what it fires

    @property
    def plural(self) -> str:
        return f"{self.name}s"

    def reach_of(self, gun: System) -> Mu:
        return self.reach

    def dice(self, gun: System, aim: Aim) -> Pool | None:
        """Its dice at a ship or small craft that is within its reach. None if it can have no effect."""
        raise NotImplementedError

    def add_damage(self, damage: Damage, roll: WeaponRoll, volley: Volley) -> None:
        """Add what it rolled to the attack on a ship."""
        damage.add(roll, self.penetration)

    def after_hit(self, context: StepContext, ship: Ship, target: Ship, roll: WeaponRoll, volley: Volley) -> None:
        """Any further effect of a hit, once its damage is done and if the target is still flying."""

    def in_reserve(self, target: Unit) -> bool:
        """Whether it fires only when named, since the shot is gone for good and was not made for this target."""
        if self.point_defence and self.point_defence.used_up:
            return True
        return self.one_shot and not isinstance(target, Ship)

    def worth_firing(self, table: Table, ship: Ship, gun: System, target: Unit) -> bool:
        """The computer keeps a single shot for a ship at close range, unless there will be no better chance."""
        if not self.one_shot:
            return True
        last_chance = table.turn == table.last_turn or 2 * ship.hull_left <= ship.hull
        return isinstance(target, Ship) and (last_chance or distance(ship.at, target.at) <= CLOSE_RANGE)

    def best_load(self, table: Table, target: Unit) -> str | None:
        """The one of its `loads` that the computer would fire, if any."""
        return None

    def shown_arcs(self, table: Table, system: System) -> Sequence[Arc]:
        return [arc for arc in system.arcs if arc != "A" or table.options.aft_fire]

    def odds_rows(self) -> Iterator[OddsRow]:
        """A row for each class, and one for its point defence mode."""
        title = self.title or self.name.capitalize()
        if self.number == "class":
            for rating in range(1, self.highest + 1):
                yield self.gun_row(self.family(rating), f"Class-{rating} {self.title or self.name}", rating)
            title = f"Class-1 {self.title or self.name}"
        else:
            yield self.gun_row(self.name, title)
        if self.point_defence:
            yield self.point_defence_row(f"{self.family(1)}-pd", f"{title} as point defence")

    def gun_row(self, name: str, about: str, rating: int = 1, load: str | None = None, note: str = "") -> OddsRow:
        gun = self.sample(rating)

        def dice(target: Unit, length: Mu, number: int) -> Pool | None:
            return times(gun_pool(gun, Aim(target, length, load=load)), number)

        return OddsRow(name, about, dice, note)


def need_by_class(gun: System) -> float:
    """A repair priority that grows with a gun's class, but stays below a screen's."""
    return min(4.9, 1.4 * gun.rating)
