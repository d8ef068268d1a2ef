"""Step 4A: which unit activates, and at what."""

from collections.abc import Iterator, Sequence

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import count, listed
from bot.core.words import called
from bot.games.fullthrust.legality.fire_choices import fire_choices
from bot.games.fullthrust.legality.fire_lines import settle
from bot.games.fullthrust.legality.gunnery import allot
from bot.games.fullthrust.orders.checks import describe_shot, in_reach
from bot.games.fullthrust.orders.draft import with_order
from bot.games.fullthrust.orders.fire import Fire
from bot.games.fullthrust.orders.fire.volley import Volley
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.orders.omissions import omission
from bot.games.fullthrust.rules.activation import activatable, can_activate, has_own_fire
from bot.games.fullthrust.rules.area_defence import declared_targets
from bot.games.fullthrust.rules.dogfights import foes
from bot.games.fullthrust.rules.fighter_fire import declared_pool
from bot.games.fullthrust.rules.firing import open_to_fire
from bot.games.fullthrust.rules.ship_fire import aim, targets
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Marker, Ship, Unit


def add_order(table: Table, unit: Unit, draft: Sequence[Order], order: Order) -> list[Order]:
    if isinstance(unit, Ship) and not unit.activated and isinstance(order, Fire) and order.volleys:
        return with_order(draft, settle(table, unit, order))
    if not can_activate(table, unit):
        others = listed(other.tag for other in activatable(table, unit.side)) or "nothing"
        raise Illegal(f"{called(unit)} {_idle(unit)}. You can activate: {others}.")
    if isinstance(order, Hold) and not isinstance(unit, Ship):
        raise Illegal(f"{called(unit)} {_duty(unit)}. Write `{unit.tag} fire`.")
    if isinstance(order, Fire) and not isinstance(unit, Ship):
        return with_order(draft, _declared_fire(table, unit, order))
    if isinstance(order, Fire) and isinstance(unit, Ship) and has_own_fire(table, unit):
        reachable = [enemy for enemy, _ in targets(table, unit, open_to_fire(table, unit.side))]
        if len(reachable) > 1:
            raise Illegal(f"Say what {called(unit)} fires at. {in_reach(unit, reachable)}")
        return with_order(draft, Fire(unit.tag, allot(table, unit, [Volley(reachable[0].tag)])))
    return with_order(draft, order)


def _declared_fire(table: Table, craft: Group | Marker, order: Fire) -> Fire:
    """Its target is already fixed, though a dogfight may have taken the place of the one that the line names."""
    dogfighting = isinstance(craft, Group) and craft.dogfight
    fixed = (
        [foe.tag for foe in foes(table, craft)] if isinstance(craft, Group) and dogfighting else declared_targets(craft)
    )
    others = [volley.target for volley in order.volleys if volley.target not in fixed]
    if others and not dogfighting:
        raise Illegal(f"{called(craft)} can't change the target that it declared. Write `{craft.tag} fire`.")
    why = f"{called(craft)} is in a dogfight, and fights that instead."
    return Fire(craft.tag, omitted=omission((target, why) for target in others))


def _duty(craft: Group | Marker) -> str:
    """Why a craft that can activate cannot hold its fire."""
    if isinstance(craft, Group) and craft.dogfight:
        return "must fight out its dogfight"
    if isinstance(craft, Group) and not craft.attack:
        return "must activate, so that its escorts make the attacks that they declared"
    return "must make the attack that it declared"


def _idle(unit: Unit) -> str:
    if (isinstance(unit, Ship) and unit.activated) or (isinstance(unit, Group) and unit.fired):
        return "has already had its activation this turn"
    if isinstance(unit, Group) and unit.attack and unit.charge:
        return f"is an escort, and attacks when {unit.charge} activates"
    return "has nothing to fire at"


def choices(table: Table, unit: Unit, draft: Sequence[Order]) -> Iterator[Choice]:
    if not isinstance(unit, Ship) or not has_own_fire(table, unit):
        yield Choice(Fire(unit.tag), "Fire")
        return
    yield from fire_choices(table, unit, draft)


def describe_order(table: Table, unit: Unit, order: Fire) -> str:
    notes = []
    if isinstance(unit, Ship):
        for volley in order.volleys:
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
