"""The Sa'Vasku stinger: beam dice bought with power, at a price that doubles with each band (DEF-16)."""

from collections.abc import Iterator

from bot.core.dice import Pool
from bot.games.fullthrust.geometry import Mu, bands_past_first
from bot.games.fullthrust.rules.gun_pools import BEAM_BAND, Aim, beam_dice, gun_pool
from bot.games.fullthrust.specs.base import OddsRow
from bot.games.fullthrust.specs.design import FORWARD
from bot.games.fullthrust.specs.guns import Gun
from bot.games.fullthrust.units import Unit
from bot.games.fullthrust.units.systems import System


def die_cost(length: Mu) -> int:
    return 1 << bands_past_first(length, BEAM_BAND)


class Stinger(Gun):
    name = "stinger"
    aliases = ("stingers",)
    manager_names = ("stinger",)
    on_crewed_ships, on_living_ships = False, True
    mass = 2
    most_arcs, usual_arcs = 3, FORWARD
    reach = 72
    takes_power = True

    def dice(self, gun: System, aim: Aim) -> Pool | None:
        return beam_dice(aim.target, aim.power // die_cost(aim.length), 1 + bands_past_first(aim.length, BEAM_BAND))

    def odds_rows(self) -> Iterator[OddsRow]:
        gun = self.sample()

        def dice(target: Unit, length: Mu, number: int) -> Pool | None:
            return gun_pool(gun, Aim(target, length, power=number * die_cost(min(length, self.reach))))

        yield OddsRow(self.name, "Stinger; the count is its dice", dice)


SPECS = [Stinger()]
