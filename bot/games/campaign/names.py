"""The units and places that a line can name."""

import re
from dataclasses import dataclass

from bot.core.errors import Unreadable
from bot.core.text import code, tidy
from bot.core.words import Words
from bot.games.campaign.grid import off_the_map, on_map
from bot.games.campaign.state import Table

_HEX = re.compile(r"(?:hex\s*)?([0-9]{3,4})(?![0-9])(?:[\s,>→.-]|then\b)*", re.IGNORECASE)
_SPACED_TAG = re.compile(r"^([A-Za-z][HPhp]?)[\s-]+([0-9]{1,2})\b")


@dataclass(frozen=True, slots=True)
class Named:
    tag: str
    name: str
    status: str = "flying"


def is_race(tag: str) -> bool:
    """A race's tag is one letter, with which all its units' tags start."""
    return len(tag) == 1


def units(table: Table) -> list[Named]:
    return [
        *(Named(race.tag, race.name) for race in table.races.values()),
        *(Named(fleet.tag, fleet.name) for fleet in table.fleets.values()),
        *(Named(each.tag, "", "flying" if each.fleet else "spare") for each in table.squadrons.values()),
    ]


class Reader(Words[Named]):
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
        worlds = sorted(table.worlds.values(), key=lambda world: -len(world.name))
        patterns = (
            (world, re.compile(rf"{re.escape(tidy(world.name))}(?!\w)[\s,]*", re.IGNORECASE)) for world in worlds
        )
        return next((world.at for world, pattern in patterns if self.match(pattern)), None)

    def place(self) -> int:
        """A fleet stands for the hex that it is in now."""
        if at := self.known_place():
            return at
        if self and self.rest[0].isalpha() and (fleet := self.table.fleets.get(self.fleet())):
            return fleet.at
        raise Unreadable(f"Give a hex such as `0603`, or a world's name{f', not {code(self.rest, 30)}' * bool(self)}.")
