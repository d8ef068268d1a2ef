"""What a player may change on a ship before the battle: its fighters and their loads, and its systems' settings."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from bot.core.errors import Refusal
from bot.core.text import code, escape, listed, lowered
from bot.games.fullthrust.designs import Design
from bot.games.fullthrust.fleets.fighter_loadouts import EMPTY, ROLES, FighterLoadout, read_fighter_loadout
from bot.games.fullthrust.registry import HANGARS, MAGAZINES, names_of
from bot.games.fullthrust.text import either
from bot.games.fullthrust.units.stores import RACKS, STORES


def current(design: Design) -> list[str]:
    """A design's load-out, as the lines that would set it."""
    fighters, lines = iter(design.fighters), []
    for label, entry, _ in design.mounts():
        if entry.spec.kind in HANGARS:
            lines.append(f"{label} {next(fighters, EMPTY)}")
        elif entry.spec.has_loadout:
            lines.append(f"{label} {entry.spec.setting(entry) or 'standard'}")
    return lines


def change_loadout(design: Design, line: str) -> Design:
    """The design after a line that names one system by its label, or all of a kind, and then what it holds."""
    name, _, setting = lowered(line).partition(" ")
    if name == "fighters":
        name = next(iter(HANGARS))
    mounts = {label: replace(entry, number=1) for label, entry, _ in design.mounts()}
    changeable = [label for label, entry in mounts.items() if entry.spec.has_loadout]
    chosen = [label for label in changeable if name in (label, mounts[label].name, f"{mounts[label].name}s")]
    if not changeable:
        raise Refusal(f"That ship has no {either(names_of(lambda spec: spec.has_loadout))}, so it has no load-out.")
    if not chosen:
        raise Refusal(f"{code(line)} must start with one of {listed(changeable, 30)}, as in `{current(design)[0]}`.")
    hangars = [label for label in changeable if mounts[label].spec.kind in HANGARS]
    fighters = dict.fromkeys(hangars, FighterLoadout(None)) | dict(zip(hangars, design.fighters, strict=False))
    try:
        for label in chosen:
            if label in fighters:
                fighters[label] = read_fighter_loadout(setting)
            else:
                mounts[label] = mounts[label].spec.with_setting(mounts[label], setting)
    except ValueError as error:
        raise Refusal(f"{code(line)}: {escape(str(error)[:500])}.") from None
    systems = [replace(entry, number=len(list(run))) for entry, run in groupby(mounts.values())]
    changed = design.model_copy(update={"systems": systems, "fighters": list(fighters.values())})
    if changed.mass_used > max(design.mass, design.mass_used):
        raise Refusal(f"{code(line)}: an extended-range rack takes 1 more mass, and the ship has none to spare.")
    return changed


def fighter_loadouts_like(typed: str) -> Iterator[str]:
    """Completions for a group's load-out: the plain types, and then full racks on the type typed."""
    yield from (*ROLES, "fast", "heavy", "long-range", EMPTY)
    kind = typed.partition(" w")[0].strip() or "standard"
    try:
        read_fighter_loadout(f"{kind} with missile")
    except ValueError:
        return
    for store, each in STORES.items():
        for number in dict.fromkeys(rack // each.hardpoints for rack in RACKS):
            if number:
                yield f"{kind} with {number} {store}"


def lines_like(design: Design, typed: str) -> Iterator[str]:
    """Completions for a ship's load-out: a whole kind of system first, and then each by its label."""
    mounts = [(label, entry) for label, entry, _ in design.mounts() if entry.spec.has_loadout]
    kinds = {entry.name: entry for _, entry in mounts if entry.spec.kind not in MAGAZINES}
    for name, entry in (*kinds.items(), *mounts):
        holds_fighters = entry.spec.kind in HANGARS
        settings = fighter_loadouts_like(typed.partition(" ")[2]) if holds_fighters else entry.spec.settings(entry)
        yield from (f"{name} {setting}" for setting in settings)
