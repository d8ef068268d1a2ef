"""The units and places that a line can name."""

import re
from dataclasses import dataclass
from typing import Literal

from bot.core import names
from bot.core.errors import Unreadable
from bot.core.names import Naming
from bot.core.text import code, tidy
from bot.core.words import Words, called
from bot.games.campaign.hexes import numbered, off_the_map, on_map
from bot.games.campaign.state import Table

UnitKind = Literal["race", "fleet", "squadron"]
_HEX = re.compile(r"(?:hex\s*)?([0-9]{3,4})(?![0-9])(?:[\s,>→.-]|then\b)*", re.IGNORECASE)
_PRESS_ON = re.compile("press on", re.IGNORECASE)  # which ends a move, whatever the worlds are called
_SPACED_TAG = re.compile(r"^([A-Za-z][HPhp]?)[\s-]+([0-9]{1,2})\b")


@dataclass(frozen=True, slots=True)
class Named:
    tag: str
    name: str
    status: str = "flying"


def is_race(tag: str) -> bool:
    """Whether a tag is a race's: one letter, with which all its units' tags start."""
    return len(tag) == 1


def unit_kind(table: Table, tag: str) -> UnitKind:
    if tag in table.squadrons:
        return "squadron"
    return "race" if is_race(tag) else "fleet"


def units(table: Table) -> list[Named]:
    """All that a line can name. The list is kept, since every stored line is read against it."""
    given = (*table.races.values(), *table.fleets.values(), *table.squadrons.values())
    return table.cache.get_or_compute("named", given, lambda: _units(table))


def _units(table: Table) -> list[Named]:
    return [
        *(Named(race.tag, race.name) for race in table.races.values()),
        *(Named(fleet.tag, fleet.name) for fleet in table.fleets.values()),
        *(Named(each.tag, "", "flying" if each.fleet else "spare") for each in table.squadrons.values()),
    ]


class OrderWords(Words[Named]):
    def __init__(self, table: Table, line: str) -> None:
        super().__init__(_SPACED_TAG.sub(r"\1\2", tidy(line).strip()), units(table))
        self.table = table

    def _unlisted(self, tag: str) -> Named | None:
        """A fleet that this turn's orders are yet to form, or one that has been lost since the line was written."""
        found = re.fullmatch(r"([a-z])(h|p)?([1-9][0-9]{0,2})", tag)
        race = next((race for race in self.table.races.values() if found and race.tag == found[1].upper()), None)
        if race and found and found[2]:
            own = [each.tag for each in self.table.squadrons.values() if each.tag.startswith(tag[:2].upper())]
            raise Unreadable(
                f"5H.11: {race.name}'s counters of that kind are {', '.join(own) or 'not in play'}. It can get no more."
            )
        return Named(tag.upper(), "") if race else None

    def remainder(self) -> str:
        found = self.match(re.compile(".*"))
        return found[0] if found else ""

    def fleet(self) -> str:
        tag = self.unit().tag
        if tag in self.table.squadrons or is_race(tag):
            raise Unreadable(f"**{tag}** is not a fleet.")
        return tag

    def squadron(self) -> str:
        tag = self.unit().tag
        if tag not in self.table.squadrons:
            raise Unreadable(f"**{tag}** is not a squadron or a flotilla.")
        return tag

    def known_place(self) -> int | None:
        """A hex's number, or a world's name."""
        table = self.table
        if found := self.match(_HEX):
            if not on_map(at := int(found[1]), table.size):
                raise Unreadable(f"{off_the_map(at, table.size)}.")
            return at
        if self.is_at_tag() and not is_race(self._words[0]):
            return None
        worlds = [Named(numbered(world.at), world.name) for world in table.worlds.values()]
        places = [] if _PRESS_ON.fullmatch(self.rest) else names.in_full(self._words, worlds)
        if not places or (place := self._world_or_fleet(places[0])) is None:
            return None
        self._words = place.rest
        self.keyword(",")
        return int(place.units[0].tag)

    def _world_or_fleet(self, world: Naming[Named]) -> Naming[Named] | None:
        """None if the words are read as a fleet's name, which may start as a world's does."""
        fleets = [each for each in names.in_full(self._words, self._units) if each.units[0].tag in self.table.fleets]
        if not fleets:
            return world
        options = [None, world] if len(fleets[0].said) > len(world.said) else [world, None]
        typed = code(" ".join(world.said))
        question = (
            f"{typed} could be hex {world.units[0].tag} or {called(fleets[0].units[0])}. Use the number or the tag."
        )
        return self._reading.choose(options, question)

    def place(self) -> int:
        """Read a hex, a world, or a fleet, which stands for the hex that it is in now."""
        if at := self.known_place():
            return at
        if self and self.rest[0].isalpha() and (fleet := self.table.fleets.get(self.fleet())):
            return fleet.at
        typed = f", not {code(self.rest, 30)}" if self else ""
        raise Unreadable(f"Give a hex such as `0603`, or a world's name{typed}.")
