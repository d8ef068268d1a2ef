"""The grammar that all orders and edits share: how a line names units, systems, stores and points."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.core.errors import Ambiguous, Illegal, Unreadable
from bot.core.names import fold, in_full
from bot.core.pictures import Point
from bot.core.text import code, listed
from bot.core.words import Words as BaseWords
from bot.core.words import called
from bot.games.fullthrust.registry import ALIASES, GUNS, LAUNCHERS, POINT_DEFENCES
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import GROUP_SIZE, Group, Marker, Ship, Unit
from bot.games.fullthrust.units.craft import MarkerType
from bot.games.fullthrust.units.parts import PART_LETTERS
from bot.games.fullthrust.units.systems import System

NOUNS: dict[type, str] = {Ship: "ship", Group: "fighter group", Marker: "marker"}
_MARKER_TYPES: dict[str, MarkerType] = {"s": "salvo", "m": "missile", "p": "bolt"}
_AT = re.compile(r"(?:at|on) \S", re.IGNORECASE)
_ALL_WEAPONS = re.compile(
    r"(?:with )?(?:(?:all )?(?:weapons|guns)|everything|all(?= ?(?:$|[,.]|(?:at|on|and|else) )))\b[.!]?", re.IGNORECASE
)
_NUMBER = r"[+-]?\d{1,6}(?:\.\d{1,9})?"
_POINT = re.compile(rf"\(? ?({_NUMBER})(?: ?, ?| )({_NUMBER})(?![\d.]) ?\)?")


class Words(BaseWords[Unit]):
    """A line being read from left to right, which may name units, systems and stores."""

    def __init__(self, table: Table, line: str) -> None:
        super().__init__(line, table.all_units())
        self.table = table

    def _unlisted(self, tag: str) -> Unit | None:
        return _yet_to_come(self.table, tag)

    def system(self, systems: Sequence[System]) -> str | None:
        """Read a system's label, family or kind, and return it as the sheet spells it."""
        names = {fold(name): name for system in systems for name in (system.label, system.family, system.kind)}
        for size in (3, 2, 1):
            spelt = fold("".join(self._words[:size]))
            if size == 1 and spelt == "weapons":
                spelt = _only_weapon(systems)
            if "," not in self._words[:size] and (name := names.get(ALIASES.get(spelt, spelt))):
                self._words = self._words[size:]
                return name
        return None

    def weapons_before_target(self, guns: Sequence[System]) -> list[str] | None:
        """Read the weapons in `beams and torpedoes at R1`. `all weapons at R1` gives an empty list."""
        start = self._words
        if self.is_at_tag():
            return None
        weapons = []
        if not self.all_weapons():
            self.keyword("with")
            self.keyword("all")
            while not self.is_at_tag() and (weapon := self.system(guns)):
                weapons.append(weapon)
                self.keyword(",")
                self.keyword("and")
        if self._words is not start and (self.is_at_tag() or _AT.match(self.rest)):
            return weapons
        self._words = start
        return None

    def is_at_target(self, guns: Sequence[System]) -> bool:
        """Whether the next target follows a comma, and not one more weapon for the last."""
        if self.is_at_tag():
            return True
        start, namings = self._words, in_full(self._words, self._units)
        if not namings or not self.system(guns):
            return bool(namings)
        is_longer, self._words = len(namings[0].rest) < len(self._words), start
        question = (
            f"{code(start[0])} could be a weapon or {called(namings[0].units[0])}. "
            "Use the tag, or put the weapon straight after its target."
        )
        return self._reading.choose([is_longer, not is_longer], question)

    def all_weapons(self) -> bool:
        return self.match(_ALL_WEAPONS) is not None

    def store(self, group: Group) -> str | None:
        """Read one of the group's stores, by its name or by the start of just one."""
        carried = {*group.load, *group.stores}
        for size in (3, 2, 1):
            spelt = fold("".join(self._words[:size]))
            spelt = ALIASES.get(spelt, spelt).removesuffix("s")
            names = [name for name in carried if fold(name) == spelt]
            if names := names or sorted(name for name in carried if len(spelt) > 4 and fold(name).startswith(spelt)):
                if len(names) > 1:
                    raise Ambiguous(f"{called(group)} carries {listed(names)}. Say which.")
                self._words = self._words[size:]
                return names[0]
        return None


def _only_weapon(systems: Sequence[System]) -> str:
    kinds = list(
        dict.fromkeys(system.kind for system in systems if system.kind in (*GUNS, *LAUNCHERS, *POINT_DEFENCES))
    )
    if len(kinds) > 1:
        raise Ambiguous(f"`weapons` could be {listed(kinds)}. Say which.")
    return "".join(kinds)


def _yet_to_come(table: Table, tag: str) -> Unit | None:
    """A salvo or a split group that a line written ahead may name before it exists."""
    for side in table.sides.values():
        if found := re.fullmatch(rf"{side.letter.lower()}([smp])[1-9]\d{{0,2}}", tag):
            return Marker(
                tag=tag.upper(), side=side.name, type=_MARKER_TYPES[found[1]], ship="", at=(0, 0), status="spent"
            )
    whole: Group | None = next((group for group in table.groups.values() if group.tag.lower() == tag[:-1]), None)
    if whole and not whole.part_of and tag[-1] in PART_LETTERS[: GROUP_SIZE - 1]:
        return replace(whole, tag=whole.tag + tag[-1], part_of=whole.tag, status="aboard")
    return None


def other_unit[Kind: Unit](words: Words, unit: Unit, *kinds: type[Kind], friend: bool) -> Kind:
    """Read a unit that must be of one of these kinds, and a friend or an enemy."""
    words.skip_preposition()
    other = words.unit()
    if not isinstance(other, kinds) or (other.side == unit.side) != friend or other.tag == unit.tag:
        wanted = " or ".join(NOUNS[kind] for kind in kinds)
        raise Illegal(f"That order needs {'another friendly' if friend else 'an enemy'} {wanted}, not {called(other)}.")
    return other


def enemy(words: Words, unit: Unit) -> Unit:
    kinds: tuple[type[Unit], ...] = (Ship, Group, Marker)
    return other_unit(words, unit, *kinds, friend=False)


def system_of(words: Words, ship: Ship, systems: Sequence[System], what: str) -> str:
    """Read one of these systems, or refuse and list them. `what` says what sort was wanted."""
    if name := words.system(systems):
        return name
    has = listed(dict.fromkeys(system.family for system in systems), 20) or "none"
    typed = f" called {code(words.rest, 30)}" if words else " named in that line"
    raise Unreadable(f"{called(ship)} has no {what}{typed}. It has: {has}.")


def point(words: Words) -> Point | None:
    found = words.match(_POINT)
    return (round(float(found[1]), 2), round(float(found[2]), 2)) if found else None


def groups(words: Words, unit: Unit, *, friend: bool) -> tuple[str, ...]:
    """Read a list of one or more fighter groups."""
    tags = [other_unit(words, unit, Group, friend=friend).tag]
    while words.keyword(",", "and") or words:
        tags.append(other_unit(words, unit, Group, friend=friend).tag)
    return tuple(dict.fromkeys(tags))


def missile_target(words: Words, marker: Marker) -> str:
    """Read the ship that a missile is sent at. Other markers take no target."""
    if marker.type != "missile":
        raise Illegal(f"{called(marker)} stays where it was placed, and picks its own target.")
    return other_unit(words, marker, Ship, friend=False).tag
