"""The pulse torpedo: one roll to hit, and a d6 of damage for each class (DEF-18)."""

from collections.abc import Iterator

from bot.core.dice import Pool
from bot.games.fullthrust.fleets.entries import SystemEntry
from bot.games.fullthrust.geometry import bands_past_first
from bot.games.fullthrust.rules.gun_pools import TO_HIT_BAND, Aim, to_hit
from bot.games.fullthrust.specs.base import OddsRow
from bot.games.fullthrust.specs.guns import Gun
from bot.games.fullthrust.units.systems import System


class PulseTorpedo(Gun):
    name = "torpedo"
    plural = "torpedoes"
    aliases = ("torpedoes", "torp", "torps", "torpedolauncher", "torpedolaunchers")
    builder_names = ("torpedoPulse",)
    manager_names = ("pulse_torpedo",)
    highest = 2
    most_arcs = 3
    reach = 30
    penetration = "half"
    own_fire_control = True

    def family(self, rating: int) -> str:
        return self.name if rating == 1 else f"{self.name}{rating}"

    def mass_of(self, entry: SystemEntry, ship_mass: int, earlier: int) -> int:
        return (3 + len(entry.arcs)) * entry.rating

    def dice(self, gun: System, aim: Aim) -> Pool | None:
        return to_hit(aim.target, 2 + bands_past_first(aim.length, TO_HIT_BAND), gun.rating, Pool(gun.rating))

    def odds_rows(self) -> Iterator[OddsRow]:
        yield self.gun_row("torpedo", "Pulse torpedo")
        yield self.gun_row("torpedo2", "Class-2 pulse torpedo", 2)


SPECS = [PulseTorpedo()]
