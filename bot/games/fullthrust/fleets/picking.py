"""Picking ships by name, from text such as "2 Furious, Huron", and completing such text."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from bot.core.errors import Ambiguous, Refusal
from bot.core.text import code, count, escape, listed, tidy
from bot.games.fullthrust.fleets.limits import MOST_UNITS, TOO_MANY
from bot.games.fullthrust.fleets.models import FleetList, FleetShip
from bot.games.fullthrust.fleets.offers import on_offer
from bot.games.fullthrust.fleets.readers.contents import design_key

EVERYTHING = "all"
_NUMBER_FIRST = re.compile(r"(?P<number>\d{1,3})(?: ?[x×] |[x×]| )\s*(?P<name>.*)", re.IGNORECASE)
_NUMBER_LAST = re.compile(r"(?P<name>.+) [x×] ?(?P<number>\d{1,3})", re.IGNORECASE)
_VARIANT = re.compile(r" \(\d+\)$")  # how a file tells apart the load-outs of one class


class Picker:
    """Hands out the ships of a side's files, each once and as its file has it, and only then new ones of a class."""

    def __init__(self, fleet_list: FleetList, *, name_by_class: bool = True) -> None:
        self.fleet_list, self._name_by_class = fleet_list, name_by_class
        self.notes: list[str] = []
        self.classes = {design_key(each.name): each for each in on_offer(fleet_list)}
        self.ship_names = {
            design_key(each.name): re.sub("[,;]", "", each.name) for each in fleet_list.uploaded_ships if each.name
        }
        self._unpicked = _not_yet_in(fleet_list.uploaded_ships, fleet_list.ships)
        self._indexes: dict[str, list[int]] = {}  # the indexes of the uploaded ships that each name can mean
        for name_of in (_ship_name, _class_name, _plain_class_name):
            for index, ship in enumerate(fleet_list.uploaded_ships):
                self._indexes.setdefault(design_key(name_of(ship)), []).append(index)

    def pick(self, typed: str) -> list[FleetShip]:
        """The ships that text such as "2 Furious, Huron" asks for."""
        fleet_ships: list[FleetShip] = []
        for part in filter(None, map(str.strip, re.split(r"[,;\n]", tidy(typed)))):
            if part.lower() == EVERYTHING and self.fleet_list.classes_in_last_file:
                fleet_ships += self._last_file()
            else:
                number, name = self._split(part)
                fleet_ships += self._take(self._key_of(name), min(number, MOST_UNITS + 1))
            if len(fleet_ships) > MOST_UNITS:
                raise Refusal(TOO_MANY)
        if not fleet_ships:
            raise Refusal("Name at least one ship, as in `2 destroyer, carrier`.")
        return fleet_ships

    def choices(self) -> dict[str, FleetShip]:
        """Each name that can be picked, with the ship that it would bring. The files' own ships come first."""
        names = {key: name for key, name in self.ship_names.items() if key not in self.classes}
        names |= {key: each.name for key, each in self.classes.items()}
        found = {}
        for key, name in names.items():
            if indexes := self._left(key):
                found[name] = self.fleet_list.uploaded_ships[indexes[0]]
            elif key in self.classes:
                found[name] = FleetShip(name="", ship_class=self.classes[key])
        return found

    def complete(self, typed: str) -> list[str]:
        """Completions for the last name in a list of picks. Each keeps the picks before it."""
        earlier, comma, last = tidy(typed).replace(";", ",").rpartition(",")
        number, name = self._split(last.strip() + " " if last.strip().isdigit() else last.strip())
        start = f"{earlier}{comma} {number} ".lstrip()
        return [start + each for each in self.choices() if design_key(name) in design_key(each)]

    def _left(self, key: str) -> list[int]:
        """The indexes of the uploaded ships that a name can mean, and that have not been picked."""
        return [index for index in dict.fromkeys(self._indexes.get(key, ())) if index in self._unpicked]

    def _take(self, key: str, number: int) -> list[FleetShip]:
        """Some ships by one name: the uploaded ones first, and then new ones of that class."""
        indexes = self._left(key)[:number]
        self._unpicked.difference_update(indexes)
        ships = [self._named(self.fleet_list.uploaded_ships[index]) for index in indexes]
        short = number - len(ships)
        if not short:
            return ships
        if key not in self.classes:
            name, had = escape(self.ship_names[key]), count(len(set(self._indexes[key])), "ship")
            raise Refusal(f"The file has only {had} called {name}, and each can come once. Pick a class for new ships.")
        design = self.classes[key]
        if any(not self.fleet_list.uploaded_ships[index].wear.is_new for index in self._indexes.get(key, ())):
            self.notes.append(f"The file has no more of **{escape(design.name)}**, so {count(short, 'ship')} came new.")
        return ships + [self._named(FleetShip(name="", ship_class=design))] * short

    def _named(self, ship: FleetShip) -> FleetShip:
        """Give a nameless ship its class's name, unless that is a bundled one, which may be a word of an order."""
        if (
            ship.name
            or not self._name_by_class
            or all(each.name != ship.ship_class.name for each in self.fleet_list.uploaded_classes)
        ):
            return ship
        return ship.model_copy(update={"name": ship.ship_class.name})

    def _last_file(self) -> list[FleetShip]:
        """The last file's ships, and one of each of its classes that has none."""
        designs = self.fleet_list.last_file_classes
        names = {each.name for each in designs}
        ships = [ship for ship in self.fleet_list.uploaded_ships if ship.ship_class.name in names]
        flown = {ship.ship_class.name for ship in ships}
        return ships + [self._named(FleetShip(name="", ship_class=each)) for each in designs if each.name not in flown]

    def _split(self, part: str) -> tuple[int, str]:
        """The number and the name in a pick such as "2 Huron" or "Huron x2", unless it is all one name."""
        found = _NUMBER_FIRST.fullmatch(part) or _NUMBER_LAST.fullmatch(part)
        names = (*self.ship_names.values(), *(each.name for each in self.classes.values()))
        if not found or any(name.casefold() == part.casefold() for name in names):
            return 1, part
        return int(found["number"]), found["name"]

    def _key_of(self, name: str) -> str:
        """The key of the one class or ship that a name, its plural or its start can mean."""
        wanted = design_key(name)
        known = self.ship_names | {key: each.name for key, each in self.classes.items()}
        found = (
            [key for key in known if key == wanted]
            or [key for key in self.classes if key + "s" == wanted]
            or [key for key in self.classes if key.startswith(wanted)]
            or [key for key in self.ship_names if key.startswith(wanted)]
        )
        if len(found) == 1:
            return found[0]
        names = listed((escape(known[key]) for key in found or known), 30)
        if found:
            raise Ambiguous(f"{code(name, 60)} could be {names}.")
        near = listed(map(escape, get_close_matches(name.title(), list(known.values()))))
        hint = f"Did you mean {near}?" if near else f"You can pick from {names}."
        raise Refusal(f"There is no design called {code(name, 60)}. {hint}")


def _ship_name(ship: FleetShip) -> str:
    return ship.name or ship.ship_class.name


def _class_name(ship: FleetShip) -> str:
    return ship.ship_class.name


def _plain_class_name(ship: FleetShip) -> str:
    return _VARIANT.sub("", ship.ship_class.name)


def _not_yet_in(uploaded_ships: Sequence[FleetShip], fleet: Sequence[FleetShip]) -> set[int]:
    """The indexes of the uploaded ships that are not in the fleet. One that is removed can be picked again."""

    def identity(ship: FleetShip) -> tuple[str, str, str]:
        return _ship_name(ship), ship.ship_class.name, ship.wear.model_dump_json()

    present, indexes = Counter(map(identity, fleet if uploaded_ships else ())), set()
    for index, ship in enumerate(uploaded_ships):
        key = identity(ship)
        if present[key]:
            present[key] -= 1
        else:
            indexes.add(index)
    return indexes
