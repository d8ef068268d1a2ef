"""Choosing classes and numbers, from what a side has uploaded and from the bundled scenarios."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from bot.core.errors import Ambiguous, Refusal
from bot.core.text import code, escape, listed, tidy
from bot.games.fullthrust.fleets.launching import MOST_UNITS, TOO_MANY
from bot.games.fullthrust.fleets.muster import Berth, Blueprint, Force
from bot.games.fullthrust.fleets.readers import read_file
from bot.games.fullthrust.fleets.readers.reading import Reading, design_key

EVERYTHING = "all"
_NUMBER_FIRST = re.compile(r"(?P<number>\d{1,3})(?: ?[x×] |[x×]| )\s*(?P<name>.*)", re.IGNORECASE)
_NUMBER_LAST = re.compile(r"(?P<name>.+) [x×] ?(?P<number>\d{1,3})", re.IGNORECASE)


@cache
def bundled() -> list[Blueprint]:
    reading = Reading("the bundled scenarios")
    for file in sorted((files("bot.games.fullthrust") / "scenarios").iterdir(), key=lambda file: file.name):
        for blueprint in read_file(file.read_bytes()).blueprints:
            reading.file(blueprint)
    return reading.blueprints


def on_offer(force: Force) -> list[Blueprint]:
    """An uploaded design hides a bundled one of the same name, and an older upload."""
    offers: dict[str, Blueprint] = {}
    for blueprint in (*force.shelf, *bundled()):
        offers.setdefault(design_key(blueprint.name), blueprint)
    return list(offers.values())


def pick(force: Force, typed: str) -> list[Berth]:
    """From text such as "2 Furious, Huron"."""
    offers, berths = on_offer(force), list[Berth]()
    for part in filter(None, map(str.strip, re.split(r"[,;\n]", tidy(typed)))):
        if part.lower() == EVERYTHING and force.latest:
            chosen = force.shelf[: force.latest]
        else:
            number, name = _split(part, offers)
            chosen = [_named(name, offers)] * number
        if len(berths) + len(chosen) > MOST_UNITS:
            raise Refusal(TOO_MANY)
        # A bundled design's name is a type of ship, and may be a word of the order language.
        berths += [Berth(name=each.name if each in force.shelf else "", blueprint=each) for each in chosen]
    if not berths:
        raise Refusal("Name at least one ship, as in `2 destroyer, carrier`.")
    return berths


def _split(part: str, offers: Sequence[Blueprint]) -> tuple[int, str]:
    found = _NUMBER_FIRST.fullmatch(part) or _NUMBER_LAST.fullmatch(part)
    if not found or any(each.name.casefold() == part.casefold() for each in offers):
        return 1, part
    return int(found["number"]), found["name"]


def _named(name: str, offers: Sequence[Blueprint]) -> Blueprint:
    wanted = design_key(name)
    found = (
        [each for each in offers if design_key(each.name) == wanted]
        or [each for each in offers if design_key(each.name) + "s" == wanted]
        or [each for each in offers if design_key(each.name).startswith(wanted)]
    )
    if len(found) == 1:
        return found[0]
    names = listed((escape(each.name) for each in found or offers), 30)
    if found:
        raise Ambiguous(f"{code(name, 60)} could be {names}.")
    near = listed(map(escape, get_close_matches(name.title(), [each.name for each in offers])))
    hint = f"Did you mean {near}?" if near else f"You can pick from {names}."
    raise Refusal(f"There is no design called {code(name, 60)}. {hint}")


def complete(force: Force, typed: str) -> list[str]:
    """Each completion keeps the picks already typed."""
    earlier, comma, last = tidy(typed).replace(";", ",").rpartition(",")
    offers = on_offer(force)
    number, name = _split(last.strip() + " " * last.strip().isdigit(), offers)
    start = f"{earlier}{comma} {number} ".lstrip()
    found = [each for each in offers if design_key(name) in design_key(each.name)]
    return [start + each.name for each in found]
