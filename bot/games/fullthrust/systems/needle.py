"""The needle beam: a point of damage under any armour on 5 or 6, and on a 6 the system aimed at is wrecked."""

from bot.core.dice import Pool
from bot.games.fullthrust.events import WeaponRoll
from bot.games.fullthrust.fleets.readers.builder import BuilderEntry
from bot.games.fullthrust.orders.fire.volley import Volley
from bot.games.fullthrust.rules.armour import Damage
from bot.games.fullthrust.rules.gun_pools import Aim, to_hit
from bot.games.fullthrust.specs.guns import Gun, need_by_class
from bot.games.fullthrust.units import Ship
from bot.games.fullthrust.units.systems import System


class NeedleBeam(Gun):
    name = "needle"
    title = "Needle beam"
    aliases = ("needles", "needlebatteries")
    builder_names = ("needle",)
    manager_names = ("needle_beam",)
    mass = 2
    reach = 12
    penetration = "bypass"
    own_fire_control = True
    aims_at_system = True

    def builder_oddities(self, entry: BuilderEntry) -> list[str]:
        larger = [] if entry.rating in (None, 1) else [f"class {entry.rating}"]
        return super().builder_oddities(entry) + larger

    def dice(self, gun: System, aim: Aim) -> Pool | None:
        return to_hit(aim.target, 5, 1, 1)

    def add_damage(self, damage: Damage, roll: WeaponRoll, volley: Volley) -> None:
        super().add_damage(damage, roll, volley)
        if volley.system and roll.roll.faces == [6]:
            damage.wrecks.append(volley.system)

    def need_of_repair(self, ship: Ship, system: System) -> float:
        return need_by_class(system)


SPECS = [NeedleBeam()]
