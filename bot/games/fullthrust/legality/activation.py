"""Step 4A: which unit activates, and at what."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import count, listed
from bot.core.words import called
from bot.games.fullthrust.legality.common import in_reach, odds, put
from bot.games.fullthrust.legality.gunnery import allot
from bot.games.fullthrust.orders import Fire, Hold, Volley
from bot.games.fullthrust.rules.activation import activatable, can_activate, has_own_fire
from bot.games.fullthrust.rules.dogfights import foes
from bot.games.fullthrust.rules.fighter_fire import declared_pool, open_to_fire
from bot.games.fullthrust.rules.point_defence import victims
from bot.games.fullthrust.rules.ship_fire import aim, in_reserve, targets
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Salvo, Ship, Unit


def amend(table: Table, unit: Unit, draft: Sequence[Order], order: Order) -> list[Order]:
    if isinstance(unit, Ship) and not unit.activated and isinstance(order, Fire) and order.volleys:
        return put(draft, Fire(unit.tag, _first_legal(table, unit, order)))
    if not can_activate(table, unit):
        others = listed(other.tag for other in activatable(table, unit.side)) or "nothing"
        raise Illegal(f"{called(unit)} {_idle(unit)}. You can activate: {others}.")
    if isinstance(order, Fire) and not isinstance(unit, Ship):
        fixed = [foe.tag for foe in foes(table, unit)] if isinstance(unit, Group) and unit.dogfight else victims(unit)
        if any(volley.target not in fixed for volley in order.volleys):
            raise Illegal(f"{called(unit)} can't change the target that it declared. Write `{unit.tag} fire`.")
        return put(draft, Fire(unit.tag))
    if isinstance(order, Fire) and isinstance(unit, Ship) and has_own_fire(table, unit):
        reachable = [enemy for enemy, _ in targets(unit, open_to_fire(table, unit.side))]
        if len(reachable) > 1:
            raise Illegal(f"Say what {called(unit)} fires at. {in_reach(unit, reachable)}")
        return put(draft, Fire(unit.tag, allot(table, unit, [Volley(reachable[0].tag)])))
    return put(draft, order)


def _first_legal(table: Table, ship: Ship, order: Fire) -> tuple[Volley, ...]:
    try:
        return allot(table, ship, order.volleys)
    except Illegal:
        for volleys in order.fallbacks:
            with suppress(Illegal):
                return allot(table, ship, volleys)
        raise


def _idle(unit: Unit) -> str:
    if (isinstance(unit, Ship) and unit.activated) or (isinstance(unit, Group) and unit.fired):
        return "has already had its activation this turn"
    if isinstance(unit, Group) and unit.attack and unit.charge:
        return f"is an escort, and attacks when {unit.charge} activates"
    return "has nothing to fire at"


def choices(table: Table, unit: Unit, _draft: Sequence[Order]) -> Iterator[Choice]:
    if not isinstance(unit, Ship) or not has_own_fire(table, unit):
        yield Choice(Fire(unit.tag), "Fire")
        return
    ranked = sorted(
        targets(unit, open_to_fire(table, unit.side)),
        key=lambda pair: -sum(pool.mean for _, pool in pair[1]),
    )
    yield from (Choice(Fire(unit.tag, (Volley(enemy.tag),)), "Fire") for enemy, _ in ranked)
    yield Choice(Hold(unit.tag, by_ship=True), "Fire")
    for enemy, aimed in ranked:
        families = tuple(dict.fromkeys(gun.family for gun, _ in aimed))
        for leech in (
            [False, True][: 1 + ("pod" in families)] if any(in_reserve(gun, enemy) for gun, _ in aimed) else []
        ):
            yield Choice(Fire(unit.tag, (Volley(enemy.tag, families, leech=leech),)), "Fire")
    for (first, _), (second, _) in permutations(ranked[:3], 2):
        yield Choice(Fire(unit.tag, (Volley(first.tag),), ((Volley(second.tag),),)), "Split fire, or fall back")
    for (first, _), (second, aimed) in permutations(ranked[:4], 2):
        for family in dict.fromkeys(gun.family for gun, _ in aimed):
            yield Choice(Fire(unit.tag, (Volley(first.tag), Volley(second.tag, (family,)))), "Split fire, or fall back")
    for enemy, aimed in ranked:
        if isinstance(enemy, Ship) and any(gun.kind == "needle" for gun, _ in aimed):
            for family in dict.fromkeys(system.family for system in enemy.surface):
                yield Choice(Fire(unit.tag, (Volley(enemy.tag, (), family),)), "Aim the needle")


def foretell(table: Table, unit: Unit, order: Fire) -> str:
    notes = []
    if isinstance(unit, Ship):
        for volley in order.volleys:
            target = table[volley.target]
            aimed = aim(unit, map(unit.system, volley.weapons), target, volley)
            notes.append(odds(unit, target, [pool for _, pool in aimed]))
    elif isinstance(unit, Salvo):
        what = f"strength {unit.strength}" if unit.type == "bolt" else count(unit.strength, "missile")
        notes.append(f"{what} at {listed(victims(unit)) or 'small craft'}")
    elif unit.dogfight:
        notes.append(f"fights out its dogfight with {listed(foe.tag for foe in foes(table, unit))}")
    elif unit.attack and (pool := declared_pool(table, unit)):
        notes.append(f"at {unit.attack.target}, {odds(unit, table[unit.attack.target], [pool])}")
    notes += [f"{escort.tag} attacks {escort.attack.target}" for escort in table.escorts(unit) if escort.attack]
    return " + ".join(notes)
