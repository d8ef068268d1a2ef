"""What is left of a side, fit to be taken to another battle."""

from collections import Counter
from collections.abc import Sequence

from bot.games.fullthrust.fleets.flights import TRAITS, Flight
from bot.games.fullthrust.fleets.muster import Berth
from bot.games.fullthrust.fleets.wear import Wear
from bot.games.fullthrust.registry import HANGARS
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import GROUP_SIZE, Group, Ship

Hangar = tuple[str, str]  # a ship's tag, and the label


def survivors(table: Table, berths: Sequence[Berth]) -> tuple[list[Berth], list[str]]:
    """The ships that were not destroyed, and the tags of groups for which they have no hangar."""
    ships = {berth.tag: table.ships[berth.tag] for berth in berths if table.ships[berth.tag].status != "destroyed"}
    sides = {table.ships[berth.tag].side for berth in berths}
    groups = [group for group in _whole_groups(table) if group.side in sides]
    drones = [group for group in groups if table.ships[group.carrier].traits.grows_drones]
    stowed, stranded = _stow([group for group in groups if group not in drones], list(ships.values()))
    regained: Counter[str] = Counter()
    for group in drones:
        # Those that flew and then left the table were reabsorbed as they landed, or were left behind.
        regained[group.carrier] += group.strength * (group.status != "withdrawn" or not group.wake)
    left = [_berth(berth, ships[berth.tag], stowed, regained[berth.tag]) for berth in berths if berth.tag in ships]
    return left, stranded


def _whole_groups(table: Table) -> list[Group]:
    strengths: Counter[str] = Counter()
    for group in table.groups.values():
        strengths[group.part_of or group.tag] += group.strength
    return [table.groups[tag].model_copy(update={"strength": left}) for tag, left in strengths.items() if left]


def _stow(groups: Sequence[Group], ships: Sequence[Ship]) -> tuple[dict[Hangar, Group], list[str]]:
    """Each group in its own hangar if it can be, and then the others wherever there is room."""
    free = [
        (ship.tag, hangar.label) for ship in ships if not ship.traits.grows_drones for hangar in ship.working(HANGARS)
    ]
    stowed, homeless = {}, []
    for group in sorted(groups, key=lambda group: group.status == "flying"):
        if (home := (group.carrier, group.hangar)) in free:
            free.remove(home)
            stowed[home] = group
        else:
            homeless.append(group)
    return stowed | dict(zip(free, homeless, strict=False)), [group.tag for group in homeless[len(free) :]]


def _berth(berth: Berth, ship: Ship, stowed: dict[Hangar, Group], regained: int) -> Berth:
    """A hangar whose group is gone keeps its type, so that the group can be replaced in the file."""
    design, flights, left = berth.design, [], {}
    issued = iter(design.fighters)
    for hangar in ship.fitted(HANGARS):
        flight, group = next(issued, Flight(None)), stowed.get((ship.tag, hangar.label))
        flights.append(_flight(group, always_kinetic=design.kinetic_fighters) if group else flight)
        if flights[-1].role and (strength := group.strength if group else 0) < GROUP_SIZE:
            left[hangar.label] = strength
    while flights and not flights[-1].role:
        flights.pop()
    wear = Wear.of(ship, design, left)
    wear.biomass_spent = max(0, wear.biomass_spent - regained)
    blueprint = berth.blueprint.model_copy(update={"design": design.model_copy(update={"fighters": flights})})
    return Berth(name=berth.name, tag=berth.tag, blueprint=blueprint, wear=wear)


def _flight(group: Group, *, always_kinetic: bool) -> Flight:
    """Some races' fighters are kinetic without their design saying so."""
    traits = [trait for trait in TRAITS if getattr(group, trait.replace("-", "_"))]
    return Flight(
        group.role,
        tuple(trait for trait in traits if not (always_kinetic and trait == "kinetic")),
        tuple(group.load.items()),
    )
