"""`fire`: activate a unit in step 4A. A ship's line names targets and guns, and may fall back on others."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import count, listed
from bot.core.words import called
from bot.games.fullthrust.notation import Words
from bot.games.fullthrust.orders.base import UnitOrder, line_of
from bot.games.fullthrust.orders.checks import check_can_activate, describe_shot, in_reach
from bot.games.fullthrust.orders.draft import first_line, with_order
from bot.games.fullthrust.orders.fire.fallbacks import best_plan, can_fire_all
from bot.games.fullthrust.orders.fire.guns import allot
from bot.games.fullthrust.orders.fire.menu_plans import (
    plans_at_systems,
    plans_with_fallback,
    plans_with_reserves,
    ranked_targets,
    split_plans,
)
from bot.games.fullthrust.orders.fire.volley import Volley, Volleys, read_volley
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.orders.omissions import omission
from bot.games.fullthrust.orders.ordnance import read_named_ordnance
from bot.games.fullthrust.registry import FIRE_CONTROLS
from bot.games.fullthrust.rules.activation import has_own_fire
from bot.games.fullthrust.rules.area_defence import declared_targets
from bot.games.fullthrust.rules.dogfights import foes
from bot.games.fullthrust.rules.fighter_fire import declared_pool
from bot.games.fullthrust.rules.firing import open_to_fire
from bot.games.fullthrust.rules.ship_fire import aim, targets
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Marker, Ship, SmallCraft, Unit

_SPLIT_MENU = "Split fire, or fall back"


@dataclass(frozen=True, slots=True)
class Fire(UnitOrder[Unit]):
    volleys: Volleys = ()
    fallbacks: tuple[Volleys, ...] = ()
    kind = "fire"
    answers = ("activation",)
    verbs = {Ship: ("fire",), Group: ("fire",), Marker: ("fire",)}
    synonyms = {"shoot": "fire", "open fire": "fire", "attack": "fire"}

    @classmethod
    def read(cls, unit: Unit, words: Words, verb: str) -> Order:
        if isinstance(unit, Ship) and (ordnance := read_named_ordnance(unit, words)):
            return ordnance
        if not words:
            return cls(unit.tag)
        plans = [[read_volley(unit, words)]]
        while words:
            if words.keyword("else"):
                plans.append([])
            plans[-1].append(read_volley(unit, words))
        return cls(unit.tag, tuple(plans[0]), tuple(map(tuple, plans[1:])))

    @classmethod
    def read_without_verb(cls, unit: Unit, words: Words) -> Order | None:
        """A group's or a marker's tag by itself activates it."""
        return None if words else cls(unit.tag)

    def __str__(self) -> str:
        plans = (", ".join(map(str, volleys)) for volleys in (self.volleys, *self.fallbacks))
        return line_of(self.unit, "fire", " else ".join(plans))

    def add_order(self, table: Table, stage: str, unit: Unit, draft: Sequence[Order]) -> list[Order]:
        if isinstance(unit, Ship) and not unit.activated and self.volleys:
            volleys, omitted = best_plan(table, unit, (self.volleys, *self.fallbacks))
            return with_order(draft, Fire(unit.tag, volleys, omitted=omitted))
        check_can_activate(table, unit)
        if not isinstance(unit, Ship):
            return with_order(draft, _declared_fire(table, unit, self))
        if not has_own_fire(table, unit):  # it activates for its escorts' sake
            return with_order(draft, self)
        reachable = [enemy for enemy, _ in targets(table, unit, open_to_fire(table, unit.side))]
        if len(reachable) > 1:
            raise Illegal(f"Say what {called(unit)} fires at. {in_reach(unit, reachable)}")
        return with_order(draft, Fire(unit.tag, allot(table, unit, [Volley(reachable[0].tag)])))

    def describe(self, table: Table) -> str:
        unit, notes = table[self.unit], []
        if isinstance(unit, Ship):
            for volley in self.volleys:
                target = table[volley.target]
                aimed = aim(table, unit, map(unit.system, volley.weapons), target, volley)
                notes.append(describe_shot(unit, target, [pool for _, pool in aimed]))
        elif isinstance(unit, Marker):
            what = f"strength {unit.strength}" if unit.type == "bolt" else count(unit.strength, "missile")
            notes.append(f"{what} at {listed(declared_targets(unit)) or 'small craft'}")
        elif unit.dogfight:
            notes.append(f"fights out its dogfight with {listed(foe.tag for foe in foes(table, unit))}")
        elif unit.attack and (pool := declared_pool(table, unit)):
            notes.append(f"at {unit.attack.target}, {describe_shot(unit, table[unit.attack.target], [pool])}")
        notes += [f"{escort.tag} attacks {escort.attack.target}" for escort in table.escorts(unit) if escort.attack]
        return " + ".join(notes)

    @classmethod
    def choices(cls, table: Table, stage: str, unit: Unit, draft: Sequence[Order]) -> Iterator[Choice]:
        if isinstance(unit, Ship) and has_own_fire(table, unit):
            yield from _ship_choices(table, unit, draft)
        else:
            yield Choice(cls(unit.tag), "Fire")


def _declared_fire(table: Table, craft: SmallCraft, order: Fire) -> Fire:
    """The order of a craft, whose target is fixed. A dogfight may have taken the place of the one that it names."""
    named = [volley.target for volley in order.volleys]
    if isinstance(craft, Group) and craft.dogfight:
        fighting = [foe.tag for foe in foes(table, craft)]
        why = f"{called(craft)} is in a dogfight, and fights that instead."
        return Fire(craft.tag, omitted=omission((tag, why) for tag in named if tag not in fighting))
    if any(tag not in declared_targets(craft) for tag in named):
        raise Illegal(f"{called(craft)} can't change the target that it declared. Write `{craft.tag} fire`.")
    return Fire(craft.tag)


def _ship_choices(table: Table, ship: Ship, draft: Sequence[Order]) -> Iterator[Choice]:
    """A ship's menus. Splits, fallbacks and aims build on its line in the draft, so that any can be reached."""
    ranked = ranked_targets(table, ship)
    drafted = (first_line(draft, ship, Fire) or Fire(ship.tag)).volleys

    def offer(plans: Iterable[Volleys], menu: str, *, check: bool = True) -> Iterator[Choice]:
        for volleys in dict.fromkeys(plans):
            if not check or can_fire_all(table, ship, volleys):
                yield Choice(Fire(ship.tag, volleys), menu)

    yield from (Choice(Fire(ship.tag, (Volley(enemy.tag),)), "Fire") for enemy, _ in ranked)
    yield Choice(Hold(ship.tag, by_ship=True), "Fire")
    yield from offer(plans_with_reserves(ranked), "Fire")
    for first, fallback in dict.fromkeys(plans_with_fallback(ranked, drafted)):
        yield Choice(Fire(ship.tag, first, ((Volley(fallback),),)), _SPLIT_MENU)
    if len(ship.working(FIRE_CONTROLS)) > 1:
        # There are many splits, and only a want of power or of fire controls can leave one partly legal.
        may_fall_short = ship.traits.uses_power or not all(each.working for each in ship.fitted(FIRE_CONTROLS))
        yield from offer(split_plans(ship, ranked, drafted), _SPLIT_MENU, check=may_fall_short)
    yield from offer(plans_at_systems(ranked, drafted), "Aim the needle")
