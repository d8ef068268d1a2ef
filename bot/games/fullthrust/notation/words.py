"""The names of systems, stores and units yet to come, in a line of words."""

import re
from collections.abc import Sequence

from bot.core.errors import Ambiguous
from bot.core.text import listed
from bot.core.words import Words as BaseWords
from bot.core.words import called, fold
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.systems import System
from bot.games.fullthrust.units import GROUP_SIZE, Group, Salvo, Unit
from bot.games.fullthrust.units.parts import PART_LETTERS

_MARKERS = {"s": "salvo", "m": "missile", "p": "bolt"}
_SYSTEM_ALIASES = {
    "kguns": "kgun",
    "pulsers": "pulser",
    "pulsar": "pulser",
    "stingers": "stinger",
    "spicules": "spicule",
    "scatterguns": "scattergun",
    "submunitions": "submunition",
    "pods": "pod",
    "lance": "pod",
    "beams": "beam",
    "weapons": "beam",
    "batteries": "beam",
    "weaponbatteries": "beam",
    "beambatteries": "beam",
    "torpedolauncher": "torpedo",
    "torpedolaunchers": "torpedo",
    "torp": "torpedo",
    "torps": "torpedo",
    "torpedoes": "torpedo",
    "needles": "needle",
    "needlebatteries": "needle",
    "engine": "drive",
    "engines": "drive",
    "drives": "drive",
    "screens": "screen",
    "hangars": "hangar",
    "launcher": "salvo",
    "launchers": "salvo",
    "firecon": "fcs",
    "firecontrol": "fcs",
}


class Words(BaseWords[Unit]):
    def __init__(self, table: Table, line: str, *, echoes: bool = True) -> None:
        super().__init__(line, [*table.ships.values(), *table.groups.values(), *table.salvoes.values()], echoes=echoes)
        self.table = table

    def _unlisted(self, tag: str) -> Unit | None:
        return _yet_to_come(self.table, tag)

    def system(self, systems: Sequence[System]) -> str | None:
        """A label, a family or a kind, as the sheet spells it."""
        names = {fold(name): name for system in systems for name in (system.label, system.family, system.kind)}
        for size in (3, 2, 1):
            spelt = fold("".join(self._words[:size]))
            if "," not in self._words[:size] and (name := names.get(_SYSTEM_ALIASES.get(spelt, spelt))):
                del self._words[:size]
                return name
        return None

    def store(self, group: Group) -> str | None:
        """One of the group's stores, by its name or by the start of just one."""
        carried = {*group.load, *group.stores}
        for size in (3, 2, 1):
            spelt = fold("".join(self._words[:size]))
            spelt = _SYSTEM_ALIASES.get(spelt, spelt).removesuffix("s")
            names = [name for name in carried if fold(name) == spelt]
            if names := names or sorted(name for name in carried if len(spelt) > 4 and fold(name).startswith(spelt)):
                if len(names) > 1:
                    raise Ambiguous(f"{called(group)} carries {listed(names)}. Say which.")
                del self._words[:size]
                return names[0]
        return None


def _yet_to_come(table: Table, tag: str) -> Unit | None:
    """A salvo or a split group that a line written ahead may name before it exists."""
    for side in table.sides.values():
        if found := re.fullmatch(rf"{side.letter.lower()}([smp])[1-9]\d{{0,2}}", tag):
            marker = {"tag": tag.upper(), "side": side.name, "type": _MARKERS[found[1]], "ship": "", "at": (0, 0)}
            return Salvo.model_validate(marker | {"status": "spent"})
    whole: Group | None = next((group for group in table.groups.values() if group.tag.lower() == tag[:-1]), None)
    if whole and not whole.part_of and tag[-1] in PART_LETTERS[: GROUP_SIZE - 1]:
        return whole.model_copy(update={"tag": whole.tag + tag[-1], "part_of": whole.tag, "status": "aboard"})
    return None
