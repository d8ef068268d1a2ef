"""A line as words, read from the left, with the names of units and systems in it."""

import re
from collections.abc import Sequence

from bot.core.errors import Ambiguous, Unreadable
from bot.core.text import code, escape, listed, tidy
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.systems import System
from bot.games.fullthrust.units import Group, Salvo, Ship, Unit

_WORD = re.compile(r'"[^"]*"|,|[^\s,]+')
_NOISE = re.compile(r"""[\s"'.,:-]""")
_LONGEST_NAME = 8  # words
_PREPOSITIONS = ("at", "on", "with", "from")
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
    "torp": "torpedo",
    "torps": "torpedo",
    "torpedoes": "torpedo",
    "needles": "needle",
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


def fold(name: str) -> str:
    return _NOISE.sub("", name).casefold()


def called(unit: Unit) -> str:
    """A unit's tag and name, for a message."""
    return f"**{unit.tag} {escape(unit.name)}**" if isinstance(unit, Ship) and unit.name else f"**{unit.tag}**"


class Words:
    def __init__(self, table: Table, line: str, *, echoes: bool = True) -> None:
        self.table = table
        self._echoes = echoes  # whether a ship's name may follow its tag, as the reports print it
        self._words: list[str] = _WORD.findall(line)

    def __bool__(self) -> bool:
        return bool(self._words)

    @property
    def rest(self) -> str:
        return " ".join(self._words)

    def keyword(self, *options: str) -> str | None:
        """Take the next word or two if they spell one of these."""
        for size in (2, 1):
            spelt = fold("".join(self._words[:size])) or "".join(self._words[:size])
            for option in options:
                if spelt == (fold(option) or option) and (size == 1 or "," not in self._words[:2]):
                    del self._words[:size]
                    return option
        return None

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        rest = self.rest
        if found := pattern.match(rest):
            self._words = _WORD.findall(rest[found.end() :])
        return found

    def skip_preposition(self) -> None:
        """Unless it starts a name, such as At Last."""
        if self._words and fold(self._words[0]) in _PREPOSITIONS and not self._namesakes():
            del self._words[0]

    def unit(self) -> Unit:
        """A tag, a name, or the start of just one name."""
        if not self._words:
            raise Unreadable("The line stops where a unit's tag or name should be.")
        unit = self._by_tag(1) or self._by_name() or self._by_tag(2) or self._by_start()
        if self._echoes and isinstance(unit, Ship) and unit.name:
            self._take(fold(tidy(unit.name)))
        return unit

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

    def finish(self) -> None:
        if self.rest.strip(" .,!"):
            raise Unreadable(f"{code(self.rest)} is left over at the end. Put `;` between orders.")

    def _take(self, folded: str) -> bool:
        for size in range(1, _LONGEST_NAME + 1):
            if fold("".join(self._words[:size])) == folded:
                del self._words[:size]
                return True
        return False

    def _by_tag(self, size: int) -> Unit | None:
        tag = fold("".join(self._words[:size]))
        table = self.table
        known = next(
            (table[each] for each in (*table.ships, *table.groups, *table.salvoes) if each.lower() == tag), None
        )
        if unit := known or _yet_to_come(table, tag):
            del self._words[:size]
        return unit

    def _by_name(self) -> Unit | None:
        found = self._namesakes()
        return self._only(*found) if found else None

    def _namesakes(self) -> tuple[list[Ship], int] | None:
        """The ships that the next words name in full, and how many words that takes."""
        names = [(fold(tidy(ship.name)), ship) for ship in self.table.ships.values() if ship.name]
        for size in range(min(_LONGEST_NAME, len(self._words)), 0, -1):
            spelt = fold("".join(self._words[:size]))
            if fold(self._words[size - 1]) and (ships := [ship for name, ship in names if name == spelt]):
                return ships, size
        return None

    def _by_start(self) -> Unit:
        start = fold(self._words[0])
        ships = [ship for ship in self.table.ships.values() if fold(tidy(ship.name)).startswith(start)]
        if len(start) < 3 or not ships:
            tags = listed((unit.tag for unit in self.table.flying()), 30)
            raise Unreadable(f"No unit is called {code(self._words[0])}. On the table: {tags}.")
        return self._only(ships, 1)

    def _only(self, ships: Sequence[Ship], size: int) -> Ship:
        if len(ships) > 1:
            typed = code(" ".join(self._words[:size]))
            raise Ambiguous(f"{typed} could be {listed(map(called, ships))}. Use the tag.")
        del self._words[:size]
        return ships[0]


def _yet_to_come(table: Table, tag: str) -> Unit | None:
    """A salvo or a split group that a line written ahead may name before it exists."""
    for side in table.sides.values():
        if found := re.fullmatch(rf"{side.letter.lower()}([smp])[1-9]\d{{0,2}}", tag):
            marker = {"tag": tag.upper(), "side": side.name, "type": _MARKERS[found[1]], "ship": "", "at": (0, 0)}
            return Salvo.model_validate(marker | {"status": "spent"})
    whole: Group | None = next((group for group in table.groups.values() if group.tag.lower() == tag[:-1]), None)
    if whole and not whole.part_of and tag[-1] in "bcdef":
        return whole.model_copy(update={"tag": whole.tag + tag[-1], "part_of": whole.tag, "status": "aboard"})
    return None
