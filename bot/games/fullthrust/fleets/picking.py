"""Choosing ships and classes, from what a side has uploaded and from the bundled scenarios."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from bot.core.errors import Ambiguous, Refusal
from bot.core.text import code, count, escape, listed, tidy
from bot.games.fullthrust.fleets.launching import MOST_UNITS, TOO_MANY
from bot.games.fullthrust.fleets.muster import Berth, Blueprint, Force
from bot.games.fullthrust.fleets.readers import read_file
from bot.games.fullthrust.fleets.readers.reading import MOST_DESIGNS, Reading, design_key

EVERYTHING = "all"
_NUMBER_FIRST = re.compile(r"(?P<number>\d{1,3})(?: ?[x×] |[x×]| )\s*(?P<name>.*)", re.IGNORECASE)
_NUMBER_LAST = re.compile(r"(?P<name>.+) [x×] ?(?P<number>\d{1,3})", re.IGNORECASE)
_VARIANT = re.compile(r" \(\d+\)$")  # how a file tells apart the load-outs of one class


@cache
def bundled() -> list[Blueprint]:
    reading = Reading("the bundled scenarios")
    for file in sorted((files("bot.games.fullthrust") / "scenarios").iterdir(), key=lambda file: file.name):
        for blueprint in read_file(file.read_bytes()).blueprints:
            reading.file(blueprint)
    return reading.blueprints


def shelve(force: Force, reading: Reading) -> None:
    """Keep what a file holds, to be picked from. Each of its designs replaces the earlier ships of that name."""
    older = [each for each in force.shelf if each not in reading.blueprints]
    force.shelf, force.latest = [*reading.blueprints, *older][:MOST_DESIGNS], len(reading.blueprints)
    names = {design_key(each.name) for each in reading.blueprints}
    ships = reading.ships or [ship for ship in reading.placed if not ship.wear.is_new]
    earlier = [ship for ship in force.reserve if design_key(ship.blueprint.name) not in names]
    force.reserve = [*(ship.enlisted("") for ship in ships), *earlier][:MOST_UNITS]


def on_offer(force: Force) -> list[Blueprint]:
    """An uploaded design hides a bundled one of the same name, and an older upload."""
    offers: dict[str, Blueprint] = {}
    for blueprint in (*force.shelf, *bundled()):
        offers.setdefault(design_key(blueprint.name), blueprint)
    return list(offers.values())


class Picker:
    """Hands out the ships of a side's files, each once and as its file has it, and only then new ones of a class."""

    def __init__(self, force: Force, *, name_by_class: bool = True) -> None:
        self.force, self._name_by_class = force, name_by_class
        self.notes: list[str] = []
        self.designs = {design_key(each.name): each for each in on_offer(force)}
        self.ship_names = {design_key(each.name): re.sub("[,;]", "", each.name) for each in force.reserve if each.name}
        self._waiting = _not_yet_in(force.reserve, force.berths)
        self._places: dict[str, list[int]] = {}  # in the reserve, of the ships that each name can mean
        for name_of in (_ship_name, _class_name, _plain_class_name):
            for place, ship in enumerate(force.reserve):
                self._places.setdefault(design_key(name_of(ship)), []).append(place)

    def pick(self, typed: str) -> list[Berth]:
        """From text such as "2 Furious, Huron"."""
        berths: list[Berth] = []
        for part in filter(None, map(str.strip, re.split(r"[,;\n]", tidy(typed)))):
            if part.lower() == EVERYTHING and self.force.latest:
                berths += self._last_file()
            else:
                number, name = self._split(part)
                berths += self._take(self._key_of(name), min(number, MOST_UNITS + 1))
            if len(berths) > MOST_UNITS:
                raise Refusal(TOO_MANY)
        if not berths:
            raise Refusal("Name at least one ship, as in `2 destroyer, carrier`.")
        return berths

    def choices(self) -> dict[str, Berth]:
        """Each name that can be picked, with the ship that it would bring. The files' own ships come first."""
        names = {key: name for key, name in self.ship_names.items() if key not in self.designs}
        names |= {key: each.name for key, each in self.designs.items()}
        found = {}
        for key, name in names.items():
            if places := self._left(key):
                found[name] = self.force.reserve[places[0]]
            elif key in self.designs:
                found[name] = Berth(name="", blueprint=self.designs[key])
        return found

    def complete(self, typed: str) -> list[str]:
        """Each completion keeps the picks already typed."""
        earlier, comma, last = tidy(typed).replace(";", ",").rpartition(",")
        number, name = self._split(last.strip() + " " if last.strip().isdigit() else last.strip())
        start = f"{earlier}{comma} {number} ".lstrip()
        return [start + each for each in self.choices() if design_key(name) in design_key(each)]

    def _left(self, key: str) -> list[int]:
        return [place for place in dict.fromkeys(self._places.get(key, ())) if place in self._waiting]

    def _take(self, key: str, number: int) -> list[Berth]:
        places = self._left(key)[:number]
        self._waiting.difference_update(places)
        ships = [self._named(self.force.reserve[place]) for place in places]
        if not (short := number - len(ships)):
            return ships
        if key not in self.designs:
            name, had = escape(self.ship_names[key]), count(len(set(self._places[key])), "ship")
            raise Refusal(f"The file has only {had} called {name}, and each can come once. Pick a class for new ships.")
        design = self.designs[key]
        if any(not self.force.reserve[place].wear.is_new for place in self._places.get(key, ())):
            self.notes.append(f"The file has no more of **{escape(design.name)}**, so {count(short, 'ship')} came new.")
        return ships + [self._named(Berth(name="", blueprint=design))] * short

    def _named(self, ship: Berth) -> Berth:
        """A nameless ship takes its class's name, unless that is a bundled one, which may be a word of an order."""
        if ship.name or not self._name_by_class or all(each.name != ship.blueprint.name for each in self.force.shelf):
            return ship
        return ship.model_copy(update={"name": ship.blueprint.name})

    def _last_file(self) -> list[Berth]:
        """Its ships, and one of each design of which it has none."""
        designs = self.force.shelf[: self.force.latest]
        names = {each.name for each in designs}
        ships = [ship for ship in self.force.reserve if ship.blueprint.name in names]
        flown = {ship.blueprint.name for ship in ships}
        return ships + [self._named(Berth(name="", blueprint=each)) for each in designs if each.name not in flown]

    def _split(self, part: str) -> tuple[int, str]:
        found = _NUMBER_FIRST.fullmatch(part) or _NUMBER_LAST.fullmatch(part)
        names = (*self.ship_names.values(), *(each.name for each in self.designs.values()))
        if not found or any(name.casefold() == part.casefold() for name in names):
            return 1, part
        return int(found["number"]), found["name"]

    def _key_of(self, name: str) -> str:
        wanted = design_key(name)
        known = self.ship_names | {key: each.name for key, each in self.designs.items()}
        found = (
            [key for key in known if key == wanted]
            or [key for key in self.designs if key + "s" == wanted]
            or [key for key in self.designs if key.startswith(wanted)]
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


def _ship_name(ship: Berth) -> str:
    return ship.name or ship.blueprint.name


def _class_name(ship: Berth) -> str:
    return ship.blueprint.name


def _plain_class_name(ship: Berth) -> str:
    return _VARIANT.sub("", ship.blueprint.name)


def _not_yet_in(reserve: Sequence[Berth], fleet: Sequence[Berth]) -> set[int]:
    """Places in the reserve. A ship that is removed from the fleet is there to be picked again."""

    def identity(ship: Berth) -> tuple[str, str, str]:
        return _ship_name(ship), ship.blueprint.name, ship.wear.model_dump_json()

    present, places = Counter(map(identity, fleet if reserve else ())), set()
    for place, ship in enumerate(reserve):
        if present[key := identity(ship)]:
            present[key] -= 1
        else:
            places.add(place)
    return places
