"""The submunition pack: one shot of up to three beam dice, which screens do not stop."""

from bot.core.dice import Pool
from bot.games.fullthrust.fleets.readers.builder import BuilderEntry
from bot.games.fullthrust.fleets.readers.managed_models import Loadout, ManagedSystem
from bot.games.fullthrust.fleets.readers.parts import Parts
from bot.games.fullthrust.rules.gun_pools import Aim, beam_dice
from bot.games.fullthrust.rules.pools import pack_dice
from bot.games.fullthrust.specs.guns import Gun
from bot.games.fullthrust.units.systems import System


class SubmunitionPack(Gun):
    name = "submunition"
    title = "Submunition pack"
    aliases = ("submunitions",)
    builder_names = manager_names = ("submunition",)
    reach = 18
    one_shot = True
    repair_priority = 0

    def from_builder(self, entry: BuilderEntry, parts: Parts) -> str | None:
        if len(entry.covered) != 3:
            return super().from_builder(entry, parts)
        parts.remarks.append("A submunition pack has one arc in the Fleet Books, so each keeps its middle one.")
        return f"{self.name} {entry.covered[1]}"

    def from_manager(self, system: ManagedSystem, loadout: Loadout, parts: Parts) -> str:
        """Fleet Manager may leave out its arc."""
        return super().from_manager(
            system if system.arcs else system.model_copy(update={"arcs": ["F"]}), loadout, parts
        )

    def dice(self, gun: System, aim: Aim) -> Pool | None:
        return beam_dice(aim.target, pack_dice(aim.length), 1, through_screens=True)


SPECS = [SubmunitionPack()]
