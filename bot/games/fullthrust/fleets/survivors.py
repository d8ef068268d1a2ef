"""What is left of a side, fit to be taken to another battle."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.core.errors import Refusal
from bot.core.text import count, escape, listed
from bot.games.fullthrust.fleets.fighter_loadouts import TRAITS, FighterLoadout
from bot.games.fullthrust.fleets.models import FleetShip
from bot.games.fullthrust.fleets.placing import ships_as_brought
from bot.games.fullthrust.fleets.readers import native
from bot.games.fullthrust.fleets.wear import Wear
from bot.games.fullthrust.registry import HANGARS
from bot.games.fullthrust.state import Battle, Table
from bot.games.fullthrust.units import GROUP_SIZE, Group, Ship

Hangar = tuple[str, str]  # a ship's tag, and the label


def fleet_file(battle: Battle, side: str) -> tuple[str, list[str]]:
    """A side's survivors as TOML, and lines that say what it holds and what was left out."""
    brought = list(ships_as_brought(battle, side).values())
    if not brought:
        raise Refusal(f"{escape(side)} has no ships yet. `/fleet add` brings some.")
    left, stranded = _survivors(battle.table, brought)
    if not left:
        raise Refusal(f"None of {escape(side)}'s ships has survived.")
    lines = [f"**{escape(side)}**: {count(len(left), 'ship')}, with load-outs, damage and spent stores."]
    if lost := [ship.tag for ship in brought if battle.table.ships[ship.tag].status == "destroyed"]:
        lines.append(f"Left out as destroyed: {listed(lost, 30)}.")
    if stranded:
        lines.append(f"Left out for want of a hangar: {listed(stranded, 30)}.")
    return native.write(side, left), lines


def _survivors(table: Table, brought: Sequence[FleetShip]) -> tuple[list[FleetShip], list[str]]:
    """The ships that were not destroyed, and the tags of groups for which they have no hangar."""
    left = [each for each in brought if table.ships[each.tag].status != "destroyed"]
    sides = {table.ships[each.tag].side for each in brought}
    groups = [group for group in _whole_groups(table) if group.side in sides]
    drones = [group for group in groups if table.ships[group.carrier].traits.grows_drones]
    fighters = [group for group in groups if group not in drones]
    stowed, stranded = _stow(fighters, [table.ships[each.tag] for each in left])
    regained: Counter[str] = Counter()
    for group in drones:
        # Those that flew and then left the table were reabsorbed as they landed, or were left behind.
        if group.status != "withdrawn" or not group.wake:
            regained[group.carrier] += group.strength
    return [_as_it_is_now(each, table.ships[each.tag], stowed, regained[each.tag]) for each in left], stranded


def _whole_groups(table: Table) -> list[Group]:
    """The groups that have fighters left, with the parts of a split group put together again."""
    strengths: Counter[str] = Counter()
    for group in table.groups.values():
        strengths[group.part_of or group.tag] += group.strength
    return [replace(table.groups[tag], strength=left) for tag, left in strengths.items() if left]


def _stow(groups: Sequence[Group], ships: Sequence[Ship]) -> tuple[dict[Hangar, Group], list[str]]:
    """Put each group in its own hangar, or else wherever there is room. Also returns the tags of those left over."""
    free = [
        (ship.tag, hangar.label) for ship in ships if not ship.traits.grows_drones for hangar in ship.working(HANGARS)
    ]
    stowed, without_hangar = {}, []
    for group in sorted(groups, key=lambda group: group.status == "flying"):
        if (home := (group.carrier, group.hangar)) in free:
            free.remove(home)
            stowed[home] = group
        else:
            without_hangar.append(group)
    return stowed | dict(zip(free, without_hangar, strict=False)), [group.tag for group in without_hangar[len(free) :]]


def _as_it_is_now(fleet_ship: FleetShip, ship: Ship, stowed: dict[Hangar, Group], regained: int) -> FleetShip:
    """A ship with its present wear and fighters, and `regained` biomass back from its drones.

    A hangar whose group is gone keeps its type, so that the group can be replaced in the file.
    """
    design, fighters, left = fleet_ship.design, [], {}
    original = iter(design.fighters)
    for hangar in ship.fitted(HANGARS):
        loadout, strength = next(original, FighterLoadout(None)), 0
        if group := stowed.get((ship.tag, hangar.label)):
            loadout, strength = _loadout_of(group, always_kinetic=design.kinetic_fighters), group.strength
        fighters.append(loadout)
        if loadout.role and strength < GROUP_SIZE:
            left[hangar.label] = strength
    while fighters and not fighters[-1].role:
        fighters.pop()
    wear = Wear.of(ship, design, left)
    wear.biomass_spent = max(0, wear.biomass_spent - regained)
    ship_class = fleet_ship.ship_class.model_copy(update={"design": design.model_copy(update={"fighters": fighters})})
    return FleetShip(name=fleet_ship.name, tag=fleet_ship.tag, ship_class=ship_class, wear=wear)


def _loadout_of(group: Group, *, always_kinetic: bool) -> FighterLoadout:
    """A group's load-out. It leaves out `kinetic` for a race whose fighters always are."""
    traits = [trait for trait in TRAITS if getattr(group, trait.replace("-", "_"))]
    return FighterLoadout(
        group.role,
        tuple(trait for trait in traits if not (always_kinetic and trait == "kinetic")),
        tuple(group.load.items()),
    )
