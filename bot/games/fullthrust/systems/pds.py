"""The point defence system, and the Sa'Vasku spicule (DEF-3, DEF-4)."""

from collections.abc import Iterator

from bot.games.fullthrust.rules.point_defence_modes import PointDefenceMode, Rank, full_dice
from bot.games.fullthrust.specs.base import OddsRow, Spec


class Pds(Spec):
    name = "pds"
    title = "Point defence system"
    builder_names: tuple[str, ...] = ("pds",)
    manager_names = ("pds",)
    glyph = "defence"
    point_defence = PointDefenceMode(full_dice, Rank.DEDICATED)
    repair_priority = 2
    repair_group = "defences"

    def odds_rows(self) -> Iterator[OddsRow]:
        yield self.point_defence_row(self.name, self.title)


class Spicule(Pds):
    name = "spicule"
    title = "Spicule"
    stands_in_for = "pds"
    aliases = ("spicules",)
    builder_names = ()
    manager_names = ("spicule",)
    on_crewed_ships, on_living_ships = False, True
    power_cost = 1


SPECS = [Pds(), Spicule()]
