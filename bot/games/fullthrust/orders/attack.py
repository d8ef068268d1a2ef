"""`attack`: a group's parting shot in step 2C, or the attack that a group or a missile declares in 3A."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Choice, Order
from bot.core.text import count, listed
from bot.core.words import called
from bot.games.fullthrust.geometry import CONTACT, distance
from bot.games.fullthrust.notation import Words, enemy, missile_target, system_of
from bot.games.fullthrust.orders.base import UnitOrder, line_of
from bot.games.fullthrust.orders.checks import describe_shot, in_reach, nearest, on_table, why_unable
from bot.games.fullthrust.orders.dogfight import Dogfight
from bot.games.fullthrust.orders.draft import with_order
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.rules.attacks import can_close, declared, strike_targets, weapons_for
from bot.games.fullthrust.rules.dogfights import parting_targets
from bot.games.fullthrust.rules.fighter_fire import attack_solution, pool_at
from bot.games.fullthrust.rules.firing import NoShot
from bot.games.fullthrust.rules.missiles import missile_targets
from bot.games.fullthrust.rules.ordnance import MISSILE_WARHEAD, SEEKING_RANGE
from bot.games.fullthrust.rules.pools import fighter_reach, store_reach
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import mu
from bot.games.fullthrust.units import Group, Marker, Ship, SmallCraft, Unit
from bot.games.fullthrust.units.stores import STORES

_AIM_MENU = "Aim at a system"


@dataclass(frozen=True, slots=True)
class Strike(UnitOrder[SmallCraft]):
    target: str
    close: bool = False
    system: str | None = None  # what it aims at
    store: str | None = None  # the ordnance that it uses, in place of a standard attack
    ace: bool = False  # only the ace aims at the system
    kind = "attack"
    answers = ("attacks", "parting")
    verbs = {Group: ("attack",), Marker: ("attack",)}

    @classmethod
    def read(cls, craft: SmallCraft, words: Words, verb: str) -> Order:
        if isinstance(craft, Marker):
            return cls(craft.tag, missile_target(words, craft))
        target = enemy(words, craft)
        names_store = words.keyword("with")
        store = words.store(craft)
        if names_store and store is None:
            raise Unreadable(f"{called(craft)} carries no such ordnance. It has: {listed(craft.stores) or 'none'}.")
        ace, close = bool(words.keyword("ace")), bool(words.keyword("close"))
        system = None
        if (words or ace) and isinstance(target, Ship):
            system = system_of(words, target, target.surface, "surface system")
            close = close or not ace
        return cls(craft.tag, target.tag, close, system, store, ace)

    def __str__(self) -> str:
        store = self.store and f"with {self.store}"
        return line_of(self.unit, "attack", self.target, store, self.ace and "ace", self.close and "close", self.system)

    def add_order(self, table: Table, stage: str, craft: SmallCraft, draft: Sequence[Order]) -> list[Order]:
        if isinstance(craft, Marker):
            _check_missile(table, craft, self)
        elif stage == "parting":
            _check_parting_shot(table, craft, self)
        else:
            _check_attack(table, craft, self)
        return with_order(draft, self)

    def describe(self, table: Table) -> str:
        if self.unit in table.markers:
            return f"{MISSILE_WARHEAD.dice} dice, ≈{MISSILE_WARHEAD.mean:.1f} damage"
        group, target = table.groups[self.unit], table[self.target]
        pool = pool_at(table, group, target, declared(table, self))
        if pool is None:  # a parting shot
            return Dogfight(self.unit, (self.target,)).describe(table)
        shot = describe_shot(group, target, [pool])
        if self.system:
            return f"{shot}, {'his' if self.ace else 'each'} 6 wrecks a {self.system}"
        return shot

    @classmethod
    def choices(cls, table: Table, stage: str, craft: SmallCraft, draft: Sequence[Order]) -> Iterator[Choice]:
        menu = "Parting shot" if stage == "parting" else "Attack"
        if isinstance(craft, Marker):
            yield from (Choice(cls(craft.tag, ship.tag), menu) for ship in missile_targets(table, craft))
        elif stage == "parting":
            yield from (Choice(cls(craft.tag, foe.tag), menu) for foe in parting_targets(table, craft))
        else:
            for target in nearest(craft, strike_targets(table, craft)):
                yield from _attacks_on(table, craft, target)
        yield Choice(Hold(craft.tag, by_ship=False), menu)


def _attacks_on(table: Table, group: Group, target: Unit) -> Iterator[Choice]:
    stores = weapons_for(table, group, target)
    at_point_blank = can_close(group, target)
    yield from (Choice(Strike(group.tag, target.tag, store=store), "Attack") for store in stores)
    if group.charge and at_point_blank:
        yield from (Choice(Strike(group.tag, target.tag, close=True, store=store), "Attack") for store in stores)
    if not isinstance(target, Ship):
        return
    for family in dict.fromkeys(system.family for system in target.surface):
        if at_point_blank:
            for store in stores:
                yield Choice(Strike(group.tag, target.tag, close=True, system=family, store=store), _AIM_MENU)
        if group.quality == "ace":
            yield Choice(Strike(group.tag, target.tag, system=family, ace=True), _AIM_MENU)


def _check_missile(table: Table, missile: Marker, order: Strike) -> None:
    ships = missile_targets(table, missile)
    if all(ship.tag != order.target for ship in ships):
        raise Illegal(
            f"{called(missile)} can attack only a ship within {SEEKING_RANGE} mu that is not behind it. "
            + in_reach(missile, ships)
        )


def _check_parting_shot(table: Table, group: Group, order: Strike) -> None:
    leavers = [foe.tag for foe in parting_targets(table, group)]
    if order.target not in leavers or order.store:
        raise Illegal(f"{called(group)} may fire only at a group leaving its dogfight: {listed(leavers) or 'none is'}.")


def _check_attack(table: Table, group: Group, order: Strike) -> None:
    if why := why_unable(group, with_ordnance=bool(order.store)):
        raise Illegal(f"{called(group)} can't declare an attack: it {why}.")
    target = on_table(table, order.target)
    length = distance(group.at, target.at)
    if why := _target_fault(table, group, order, target, length) or _aim_fault(group, order, target, length):
        reachable = in_reach(group, strike_targets(table, group))
        raise Illegal(f"{called(group)} can't attack {called(target)}: {why}. {reachable}")


def _target_fault(table: Table, group: Group, order: Strike, target: Unit, length: float) -> str | None:
    solution = attack_solution(table, group, target)
    if solution == NoShot.IN_DOGFIGHT:
        return "fighters can't fire into a dogfight, though those in contact may join it"
    if order.store:
        return _store_fault(group, order, target, length)
    if solution == NoShot.OUT_OF_RANGE:
        fighters_reach = count(group.strength, "fighter reaches", "fighters reach")
        return f"it is {mu(length)} away, and {fighters_reach} {fighter_reach(group)}"
    if not isinstance(solution, NoShot):
        return None
    if isinstance(target, Ship):
        return "interceptors can't attack ships"
    return f"{group.role} fighters can't hit missiles or plasma"


def _store_fault(group: Group, order: Strike, target: Unit, length: float) -> str | None:
    name = order.store or ""
    kind = STORES[name].kind
    if name not in group.stores:
        return f"it has no {name} left"
    if kind == "salvo":
        return f"a salvo is launched with the movement orders, as `{group.tag} salvo {target.tag}`"
    if kind == "missile" and order.system:
        return "missiles can't be aimed at a system"
    if kind == "torpedo" and not isinstance(target, Ship):
        return "torpedoes can hit only ships"
    reach = store_reach(STORES[name])
    return f"it is {mu(length)} away, and a {name} reaches {reach}" if length > reach else None


def _aim_fault(group: Group, order: Strike, target: Unit, length: float) -> str | None:
    if order.ace and (group.quality != "ace" or order.store or not isinstance(target, Ship)):
        return "only an ace, in a standard attack on a ship, can aim by himself"
    if order.close and isinstance(target, Group):
        return f"a close attack on fighters is a dogfight: `{group.tag} dogfight {target.tag}`"
    if order.close and length > CONTACT:
        return f"a close attack needs point blank ({CONTACT} mu), and it is {mu(length)} away"
    if order.system and isinstance(target, Ship) and not any(each.working for each in target.named(order.system)):
        return f"it has no working {order.system}"
    return None
