"""What a reader finds in a file, and the tidying of the names in it."""

from dataclasses import dataclass, field
from itertools import count

from bot.core.errors import BadFile
from bot.core.text import letters, shorten
from bot.games.fullthrust.fleets.models import FleetShip, ShipClass

MOST_DESIGNS = 500


@dataclass(slots=True)
class FileContents:
    """The classes and ships in one file."""

    source: str  # "a ship builder fleet"
    classes: list[ShipClass] = field(default_factory=list)
    ships: list[FleetShip] = field(default_factory=list)  # none, if it is a catalogue to pick from
    scenario_ships: list[FleetShip] = field(default_factory=list)  # a scenario's ships, of every side
    notes: list[str] = field(default_factory=list)
    _by_name: dict[str, ShipClass] = field(default_factory=dict, init=False)

    def add_class(self, ship_class: ShipClass) -> ShipClass:
        """Keep one copy of each design, under a name that no other has."""
        base = one_line(ship_class.name.replace(",", " ").replace(";", " ")) or "Unnamed"
        for number in count(1):
            name = base if number == 1 else f"{base[:34]} ({number})"
            other = self._by_name.get(design_key(name))
            if other is None:
                break
            if (other.design, other.id) == (ship_class.design, ship_class.id):
                return other
        if len(self.classes) == MOST_DESIGNS:
            raise BadFile(f"A file may have up to {MOST_DESIGNS} designs.")
        added = ship_class.model_copy(update={"name": name})
        self.classes.append(added)
        self._by_name[design_key(name)] = added
        return added


def one_line(text: str, limit: int = 40) -> str:
    """A name from another tool, which may be anything, as one short printable line."""
    start = text.lstrip()[: 20 * limit]
    return shorten(" ".join("".join(each if each.isprintable() else " " for each in start).split()), limit)


def design_key(name: str) -> str:
    """A name as it is compared, so that "yukas" is Yu'Kas."""
    return letters(name) or name.strip()
