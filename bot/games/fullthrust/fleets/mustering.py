"""Players' own fleets, as the referee sees them."""

from collections.abc import Sequence
from typing import Any

from bot.core.errors import Refusal
from bot.core.fleets import Fleets, Offer, Receipt
from bot.core.text import count, escape, listed, plain
from bot.games.fullthrust.fleets import lineup, loadouts, picking, readers, telling
from bot.games.fullthrust.fleets.launching import (
    MOST_UNITS,
    TOO_MANY,
    as_brought,
    free_tags,
    launch,
    too_big,
    units_in,
)
from bot.games.fullthrust.fleets.muster import Berth, Blueprint, Force, Muster
from bot.games.fullthrust.fleets.readers import native
from bot.games.fullthrust.fleets.readers.reading import Reading
from bot.games.fullthrust.fleets.survivors import survivors
from bot.games.fullthrust.rules.setup import apply_options
from bot.games.fullthrust.state import Battle

RULING = "The GM lets a ship fly without what is unsupported with `/fleet allow`, or takes it out with `/fleet remove`."


class Mustering(Fleets[Battle]):
    def open(self, sides: int, points: int | None, turns: int) -> Battle:
        return lineup.open_battle(sides, points, turns)

    def add(self, state: Battle, side: str, source: bytes | str | None, picks: str | None) -> Receipt:
        muster = _muster(state)
        force, lines, berths = muster.forces[side], [], []
        if source is not None:
            reading = _read(source, force.shelf)
            picking.shelve(force, reading)
            lines, berths = [_heading(reading), *reading.notes], reading.ships
        if picks and not (berths and picks.strip().lower() == picking.EVERYTHING):
            try:
                picker = picking.Picker(force)
                berths = picker.pick(picks)
                lines += picker.notes
            except Refusal as refusal:
                if source is None:
                    raise
                # The file is kept, so that the pick can be tried again without it.
                lines, berths = [f"❌ {refusal}", *lines], []
        if not berths:
            shown = force.shelf[: force.latest] if source is not None else picking.on_offer(force)
            how = f"Pick from the menu, or with `/fleet add ships:` and a list such as `2 {_example(shown)}`"
            lines.append(how + ("; `all` takes one of each." if source is not None else "."))
            return Receipt(lines + telling.catalogue(shown), pick=True)
        if why := too_big([berth.design for berth in (*muster.berths.values(), *berths)]):
            raise Refusal(why)
        added = _enlist(force, state.table.sides[side].letter, berths)
        return Receipt(lines + _changed(state, side, added))

    def offers(self, state: Battle, side: str) -> list[Offer]:
        force = _muster(state).forces[side]
        uploaded = {each.name for each in (*force.shelf, *(ship.blueprint for ship in force.reserve))}
        choices = picking.Picker(force).choices().items()
        return [Offer(name, telling.offer(name, ship), ship.blueprint.name in uploaded) for name, ship in choices]

    def complete_picks(self, state: Battle, side: str, typed: str) -> list[str]:
        return picking.Picker(_muster(state).forces[side]).complete(typed)

    def remove(self, state: Battle, tags: Sequence[str]) -> list[str]:
        muster = _muster(state)
        sides = dict.fromkeys(state.table.ships[_berth(state, tag).tag].side for tag in tags)
        for force in muster.forces.values():
            force.berths = [berth for berth in force.berths if berth.tag not in tags]
        return [line for side in sides for line in _changed(state, side, [])]

    def allow(self, state: Battle, tags: Sequence[str] | None) -> list[str]:
        mustered = _muster(state).berths
        named = [_berth(state, tag) for tag in tags] if tags else mustered.values()
        berths = [berth for berth in named if berth.needs_ruling]
        if not berths:
            raise Refusal("There is nothing to rule on there.")
        for berth in berths:
            berth.allowed = True
        return [_flies_without(berth) for berth in berths]

    def load(self, state: Battle, tag: str, text: str) -> list[str]:
        group = state.table.groups.get(tag)
        berth = _berth(state, group.carrier if group else tag)
        design = berth.design
        for line in filter(str.strip, text.split(";")):
            design = loadouts.refit(design, f"{group.hangar} {line}" if group else line)
        loaded = set(loadouts.current(design)) - set(loadouts.current(berth.design))
        if worn := [label for line in loaded if (label := line.split()[0]) in berth.wear.salvoes_left]:
            raise Refusal(f"{listed(worn)} is as the last battle left it. Change its `salvoes_left` in the fleet file.")
        berth.blueprint = berth.blueprint.model_copy(update={"design": design, "quoted": None})
        side = state.table[tag].side
        return _changed(state, side, [berth]) if state.muster else _refitted(state, side, berth)

    def complete_load(self, state: Battle, tag: str, typed: str) -> list[str]:
        earlier, mark, last = typed.rpartition(";")
        last = " ".join(last.lower().split())
        is_group = tag in state.table.groups
        lines = loadouts.flights_like(last) if is_group else loadouts.lines_like(_berth(state, tag).design, last)
        return [f"{earlier}{mark} {line}".strip() for line in lines if line.lower().startswith(last)]

    def describe(self, state: Battle, side: str) -> list[str]:
        limit = state.muster.limit if state.muster else None
        berths = list(as_brought(state, side).values())
        return [telling.total(state.table, side, limit), *telling.ships(berths, state.table)]

    def export(self, state: Battle, side: str) -> tuple[str, list[str]]:
        if not (berths := list(as_brought(state, side).values())):
            raise Refusal(f"{escape(side)} has no ships yet. `/fleet add` brings some.")
        left, stranded = survivors(state.table, berths)
        if not left:
            raise Refusal(f"None of {escape(side)}'s ships has survived.")
        lost = [berth.tag for berth in berths if state.table.ships[berth.tag].status == "destroyed"]
        return native.write(side, left), [
            f"**{escape(side)}**: {count(len(left), 'ship')}, with load-outs, damage and spent stores.",
            *([f"Left out as destroyed: {listed(lost, 30)}."] if lost else []),
            *([f"Left out for want of a hangar: {listed(stranded, 30)}."] if stranded else []),
        ]

    def briefing(self, state: Battle) -> list[str]:
        return telling.briefing(state.table, state.muster) if state.muster else telling.refits(state.table, state.yard)

    def close(self, state: Battle) -> list[str]:
        table, muster = state.table, state.muster
        if muster is None:
            return self.briefing(state)
        faults = []
        for side, force in muster.forces.items():
            if not force.berths:
                faults.append(f"**{escape(side)}** has no ships. Its player, or the GM, brings them with `/fleet add`.")
            if muster.limit and telling.fleet_points(table, side) > muster.limit:
                faults.append(telling.total(table, side, muster.limit))
        if doubtful := [tag for tag, berth in muster.berths.items() if berth.needs_ruling]:
            faults.append(f"There is no ruling yet on {listed(doubtful)}, which `/fleet list` shows. {RULING}")
        if faults:
            raise Refusal("\n".join(["The battle can't start yet.", *faults]))
        for force in muster.forces.values():
            force.shelf, force.reserve, force.latest = [], [], 0
        allowed = [tag for tag, berth in muster.berths.items() if berth.allowed]
        return [f"By the GM's ruling, {listed(allowed)} will fly incomplete: see `/fleet list`."] if allowed else []

    def check(self, source: bytes, catalogues: Sequence[bytes]) -> tuple[list[str], dict[str, Any]]:
        reading = _read(source, [each for file in catalogues for each in readers.read_file(file).blueprints])
        berths = reading.ships or reading.placed or [Berth(name="", blueprint=each) for each in reading.blueprints]
        record = {"source": reading.source, "notes": list(map(plain, reading.notes))}
        lines = [_heading(reading), *reading.notes, *telling.ships(berths)]
        return lines, record | {"ships": [telling.record(berth) for berth in berths]}


def _muster(state: Battle) -> Muster:
    if state.muster is None:
        raise Refusal("This battle's fleets are set by its scenario. `/game new` with no scenario opens one for yours.")
    return state.muster


def _berth(state: Battle, tag: str) -> Berth:
    if berth := as_brought(state).get(tag):
        return berth
    raise Refusal(f"{tag} is not a ship. `/fleet loadout` changes a fighter group, and `empty` there removes it.")


def _read(source: bytes | str, known: Sequence[Blueprint]) -> Reading:
    return readers.read_code(source, known) if isinstance(source, str) else readers.read_file(source, known)


def _heading(reading: Reading) -> str:
    return f"Read {reading.source}, with {count(len(reading.blueprints), 'design')}."


def _example(blueprints: Sequence[Blueprint]) -> str:
    return ", ".join(each.name.replace("`", "'") for each in blueprints[:2])


def _enlist(force: Force, letter: str, berths: Sequence[Berth]) -> list[Berth]:
    tags = free_tags(letter, (berth.tag for berth in force.berths))
    added = [berth.enlisted(next(tags)) for berth in berths]
    force.berths = sorted([*force.berths, *added], key=lambda berth: int(berth.tag.removeprefix(letter)))
    return added


def _changed(state: Battle, side: str, berths: Sequence[Berth]) -> list[str]:
    muster = _muster(state)
    if units_in(berth.design for berth in muster.berths.values()) > MOST_UNITS:
        raise Refusal(TOO_MANY)
    lineup.line_up(state.table, muster)
    ruling = [RULING] if any(berth.needs_ruling for berth in berths) else []
    return [telling.total(state.table, side, muster.limit), *ruling, *telling.ships(berths, state.table)]


def _refitted(state: Battle, side: str, berth: Berth) -> list[str]:
    """A scenario's ships are built again where they stand."""
    table, yard = state.table, state.yard
    yard.issued.setdefault(side, telling.fleet_points(table, side))
    yard.record(berth)
    berths, ships = as_brought(state), list(table.ships.values())
    if units_in(each.design for each in berths.values()) > MOST_UNITS:
        raise Refusal(TOO_MANY)
    table.groups = {}
    for ship in ships:
        launch(table, berths[ship.tag], ship.side, ship.at, ship.course, ship.velocity)
    apply_options(table)
    return [telling.total(table, side, None), *telling.ships([berth], table)]


def _flies_without(berth: Berth) -> str:
    return f"**{berth.tag}** will fly without: {'; '.join(map(escape, berth.design.unsupported))}."
