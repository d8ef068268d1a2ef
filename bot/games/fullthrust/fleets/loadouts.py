"""What a player may change on a ship before the battle: fighters, their racks, pulser settings and salvo loads."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bot.core.errors import Refusal
from bot.core.text import code, escape, listed, lowered
from bot.games.fullthrust.designs import Design
from bot.games.fullthrust.fleets.fittings import EXTENDED_LOAD_MASS, LOAD_MASS, Fitting, read_magazine
from bot.games.fullthrust.fleets.flights import EMPTY, ROLES, Flight, read_flight
from bot.games.fullthrust.stores import RACKS, STORES
from bot.games.fullthrust.systems import PULSER_SETTINGS

CHANGEABLE = ("hangar", "pulser", "magazine", "rack")
_SYNONYMS = {"fighters": "hangar", **{f"{name}s": name for name in CHANGEABLE}}
_PULSER_WORDS = {"close": "C", "short": "C", "medium": "M", "long": "L"}


def current(design: Design) -> list[str]:
    """The load-out, as the lines that would set it."""
    flights = iter(design.fighters)
    return [
        f"{label} {next(flights, EMPTY) if fitting.name == 'hangar' else fitting.setting or 'standard'}"
        for label, fitting, _ in design.mounts()
        if fitting.name in CHANGEABLE
    ]


def refit(design: Design, line: str) -> Design:
    """A line names one system by its label, or all of a kind, and then what it is to hold."""
    name, _, setting = lowered(line).partition(" ")
    name = _SYNONYMS.get(name, name)
    mounts = {label: replace(fitting, number=1) for label, fitting, _ in design.mounts()}
    changeable = [label for label, fitting in mounts.items() if fitting.name in CHANGEABLE]
    chosen = [label for label in changeable if name in (label, mounts[label].name)]
    if not changeable:
        raise Refusal("That ship has no hangar, pulser, magazine or rack, so it has no load-out.")
    if not chosen:
        raise Refusal(f"{code(line)} must start with one of {listed(changeable, 30)}, as in `{current(design)[0]}`.")
    hangars = [label for label in changeable if mounts[label].name == "hangar"]
    flights = dict.fromkeys(hangars, Flight(None)) | dict(zip(hangars, design.fighters, strict=False))
    try:
        for label in chosen:
            if label in flights:
                flights[label] = read_flight(setting)
            else:
                mounts[label] = _set(mounts[label], setting)
    except ValueError as error:
        raise Refusal(f"{code(line)}: {escape(str(error)[:500])}.") from None
    systems = [replace(fitting, number=len(list(run))) for fitting, run in groupby(mounts.values())]
    changed = design.model_copy(update={"systems": systems, "fighters": list(flights.values())})
    if changed.mass_used > max(design.mass, design.mass_used):
        raise Refusal(f"{code(line)}: an extended-range rack takes 1 more mass, and the ship has none to spare.")
    return changed


def _set(fitting: Fitting, setting: str) -> Fitting:
    if fitting.name == "magazine":
        return read_magazine(setting, fitting.rating)
    if fitting.name == "rack":
        if setting not in ("standard", "er"):
            raise ValueError("a rack holds a salvo that is 'standard' or 'er'")
        return replace(fitting, loads=int(setting != "er"), extended=int(setting == "er"))
    letter = _PULSER_WORDS.get(setting, setting.upper())
    if letter not in tuple(PULSER_SETTINGS):
        raise ValueError("a pulser is set to C, M or L, for close, medium or long range")
    return replace(fitting, rating=1 + PULSER_SETTINGS.index(letter))


def flights_like(typed: str) -> Iterator[str]:
    """The plain types, and then full racks on the type that has been typed."""
    yield from (*ROLES, "fast", "heavy", "long-range", EMPTY)
    kind = typed.partition(" w")[0].strip() or "standard"
    try:
        read_flight(f"{kind} with missile")
    except ValueError:
        return
    for store, each in STORES.items():
        for number in dict.fromkeys(rack // each.hardpoints for rack in RACKS):
            if number:
                yield f"{kind} with {number} {store}"


def lines_like(design: Design, typed: str) -> Iterator[str]:
    """A whole kind of system first, and then each by its label."""
    mounts = [(label, fitting) for label, fitting, _ in design.mounts() if fitting.name in CHANGEABLE]
    kinds = {fitting.name: fitting for _, fitting in mounts if fitting.name != "magazine"}
    for name, fitting in (*kinds.items(), *mounts):
        room = fitting.rating
        settings = {
            "hangar": flights_like(typed.partition(" ")[2]),
            "pulser": PULSER_SETTINGS,
            "rack": ("standard", "er"),
            "magazine": (
                f"{(room - EXTENDED_LOAD_MASS * extended) // LOAD_MASS} + {extended} er"
                for extended in range(room // EXTENDED_LOAD_MASS + 1)
            ),
        }
        yield from (f"{name} {setting}" for setting in settings[fitting.name])
