"""A mission, which a fighter group or a missile flies in step 2C: close, standoff, escort, land, to or stay."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Choice, Order
from bot.core.text import listed
from bot.core.words import called
from bot.games.fullthrust.geometry import distance
from bot.games.fullthrust.notation import Words, enemy, missile_target, other_unit, point
from bot.games.fullthrust.orders.base import UnitOrder, line_of
from bot.games.fullthrust.orders.checks import nearest, on_table
from bot.games.fullthrust.orders.draft import with_order
from bot.games.fullthrust.registry import HANGARS
from bot.games.fullthrust.rules.dogfights import stays
from bot.games.fullthrust.rules.flight import OBSTACLES, STAY, can_carry, landing_room, may_escort, plan_flight
from bot.games.fullthrust.rules.missiles import plan_missile
from bot.games.fullthrust.state import Mission, Table
from bot.games.fullthrust.text import coordinates, mu, rough_coordinates
from bot.games.fullthrust.units import Group, Marker, Ship, SmallCraft, Unit

_RANGE = re.compile(r"(\d{1,3}(?:\.\d{1,2})?)(?![\d.]) ?(?:mu)?", re.IGNORECASE)
_FRIENDLY_MENU = "Escort, land or stay"


@dataclass(frozen=True, slots=True)
class Fly(UnitOrder[SmallCraft]):
    mission: Mission
    kind = "mission"
    answers = ("missions",)
    verbs = {Group: ("close", "standoff", "escort", "land", "to", "stay"), Marker: ("close",)}
    synonyms = {"move to": "to", "fly to": "to", "go to": "to", "move": "to", "screen": "escort"}

    @classmethod
    def read(cls, craft: SmallCraft, words: Words, verb: str) -> Order:
        if isinstance(craft, Marker):
            return cls(craft.tag, Mission(task="close", target=missile_target(words, craft)))
        return cls(craft.tag, _read_mission(craft, words, verb))

    def __str__(self) -> str:
        mission = self.mission
        where = coordinates(mission.point) if mission.point else mission.target
        return line_of(self.unit, mission.task, where, f"{mission.range:g}" if mission.task == "standoff" else "")

    def add_order(self, table: Table, stage: str, craft: SmallCraft, draft: Sequence[Order]) -> list[Order]:
        mission = self.mission
        target = on_table(table, mission.target) if mission.target else None
        if mission.point and table.size and not table.contains(mission.point):
            raise Illegal(
                f"{coordinates(mission.point)} is off the table, which runs from 0,0 to {coordinates(table.size)}."
            )
        if mission.task == "land" and isinstance(craft, Group) and isinstance(target, Ship):
            _check_landing(table, craft, target)
        changed = with_order(draft, self)
        if mission.task == "escort":
            _check_escorts(changed)
        return changed

    def describe(self, table: Table) -> str:
        if missile := table.markers.get(self.unit):
            path, _ = plan_missile(table, missile, self.mission)
            gap = distance(path[-1], table[self.mission.target or ""].at)
            return f"to {rough_coordinates(path[-1])}, {mu(gap)} from it"
        return _describe_flight(table, table.groups[self.unit], self.mission)

    @classmethod
    def choices(cls, table: Table, stage: str, craft: SmallCraft, draft: Sequence[Order]) -> Iterator[Choice]:
        def choice(menu: str, mission: Mission) -> Choice:
            return Choice(cls(craft.tag, mission), menu)

        if isinstance(craft, Marker):
            for target in nearest(craft, (ship for ship in table.flying_ships() if ship.side != craft.side)):
                yield choice("Chase", Mission(task="close", target=target.tag))
            return
        yield choice(_FRIENDLY_MENU, STAY)
        for target in nearest(craft, table.enemies(craft.side)):
            yield choice("Attack", Mission(task="close", target=target.tag))
            yield choice("Attack", Mission(task="standoff", target=target.tag, range=2))
        for friend in nearest(craft, [*table.flying_ships(craft.side), *table.flying_groups(craft.side)]):
            if friend is not craft and not isinstance(friend, Marker) and may_escort(table, craft, friend):
                yield choice(_FRIENDLY_MENU, Mission(task="escort", target=friend.tag))
            if isinstance(friend, Ship):
                yield choice(_FRIENDLY_MENU, Mission(task="land", target=friend.tag))

    @classmethod
    def warnings(cls, table: Table, draft: Sequence[Order]) -> list[str]:
        """Say when a carrier cannot recover all the groups that would land, since each is described by itself."""
        landing: dict[str, list[str]] = defaultdict(list)
        for line in draft:
            if isinstance(line, Fly) and line.mission.task == "land":
                carrier = plan_flight(table, table.groups[line.unit], line.mission).joins
                if carrier:
                    landing[carrier.tag].append(line.unit)
        warnings = []
        for tag, groups in landing.items():
            room = landing_room(table, table.ships[tag])
            if len(groups) > room:
                warnings.append(f"{called(table.ships[tag])} can recover only {room} of {listed(groups)} this turn.")
        return warnings


def _read_mission(group: Group, words: Words, verb: str) -> Mission:
    match verb:
        case "close":
            return Mission(task="close", target=enemy(words, group).tag)
        case "standoff":
            target = enemy(words, group)
            words.keyword("at", ",")
            length = words.match(_RANGE)
            if length is None:
                raise Unreadable(f"Give the range to keep, as in `{group.tag} standoff {target.tag} 2`.")
            return Mission(task="standoff", target=target.tag, range=float(length[1]))
        case "escort":
            kinds: tuple[type[Unit], ...] = (Ship, Group)
            return Mission(task="escort", target=other_unit(words, group, *kinds, friend=True).tag)
        case "land":
            carrier = other_unit(words, group, Ship, friend=True).tag if words else group.carrier
            return Mission(task="land", target=carrier)
        case "to":
            at = point(words)
            if at is None:
                raise Unreadable(f"Give a point as x,y, as in `{group.tag} to 30,42`.")
            return Mission(task="to", point=at)
    return STAY


def _check_landing(table: Table, group: Group, ship: Ship) -> None:
    if not ship.working(HANGARS):
        raise Illegal(f"{called(group)} can't land on {called(ship)}: it has no working hangar.")
    if not can_carry(table, group, ship):
        raise Illegal(f"{called(group)} can't land on {called(ship)}: drones need a womb, and fighters a hangar.")


def _check_escorts(draft: Sequence[Order]) -> None:
    """Refuse a draft in which an escort has an escort (MOV-7)."""
    charges = {
        line.unit: line.mission.target for line in draft if isinstance(line, Fly) and line.mission.task == "escort"
    }
    for escort, charge in charges.items():
        if charge in charges:
            raise Illegal(
                f"**{escort}** can't escort **{charge}** while that escorts **{charges[charge]}**: "
                "an escort cannot itself be a charge."
            )


def _describe_flight(table: Table, group: Group, mission: Mission) -> str:
    if group.dogfight and stays(table, group, mission):
        return "stays in the dogfight"
    flight = plan_flight(table, group, mission)
    notes = ["leaves the dogfight under fire"] if group.dogfight else []
    if flight.joins:
        notes.append(f"{'lands on' if mission.task == 'land' else 'flies with'} {flight.joins.tag}")
    else:
        notes.append(f"to {rough_coordinates(flight.to)}, V{flight.velocity:g}")
    if flight.shortfall and mission.task != "stay":
        gap = mu(round(flight.shortfall, 1) or flight.shortfall)
        notes.append(f"overshoots by {gap}" if flight.too_fast else f"ends {gap} short")
    if flight.obstacle:
        notes.append(OBSTACLES[flight.obstacle])
    if mission.target in table.groups and not flight.joins:
        notes.append("before its target flies")
    return ", ".join(notes)
