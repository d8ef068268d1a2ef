"""The plans of fire that a ship's menus offer."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from bot.games.fullthrust.orders.fire.volley import Volley, Volleys
from bot.games.fullthrust.registry import GUNS
from bot.games.fullthrust.rules.firing import open_to_fire
from bot.games.fullthrust.rules.gun_pools import aims_at_system
from bot.games.fullthrust.rules.ship_fire import Aimed, in_reserve, named_guns, targets
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship, Unit

type Ranked = Sequence[tuple[Unit, list[Aimed]]]  # each target with the guns that bear, the best first


def ranked_targets(table: Table, ship: Ship) -> Ranked:
    reachable = targets(table, ship, open_to_fire(table, ship.side))
    return sorted(reachable, key=lambda pair: -sum(pool.mean for _, pool in pair[1]))


def _families(aimed: Sequence[Aimed]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(gun.family for gun, _ in aimed))


def plans_with_reserves(ranked: Ranked) -> Iterator[Volleys]:
    """Everything that bears, including the shots that fire only when they are named."""
    for enemy, aimed in ranked:
        if any(in_reserve(gun, enemy) for gun, _ in aimed):
            yield (Volley(enemy.tag, _families(aimed)),)
            for load in dict.fromkeys(load for gun, _ in aimed for load in GUNS[gun.kind].loads):
                yield (Volley(enemy.tag, _families(aimed), load=load),)


def plans_with_fallback(ranked: Ranked, drafted: Volleys) -> Iterator[tuple[Volleys, str]]:
    tags = [enemy.tag for enemy, _ in ranked]
    yield from (((Volley(first),), second) for first, second in permutations(tags[:3], 2))
    if drafted:
        yield from ((drafted, tag) for tag in tags if all(volley.target != tag for volley in drafted))


def split_plans(ship: Ship, ranked: Ranked, drafted: Volleys) -> Iterator[Volleys]:
    """A family of guns at a second target, and then the drafted line with one gun turned on another target."""
    for (first, on_first), (second, on_second) in permutations(ranked[:4], 2):
        for family in _families(on_second):
            turned = {gun.label for gun, _ in on_second if gun.family == family}
            if any(gun.label not in turned for gun, _ in on_first):
                yield Volley(first.tag), Volley(second.tag, (family,))
    if not drafted:
        return
    aimed_at = {label: volley.target for volley in drafted for label in volley.weapons}
    for enemy, aimed in ranked:
        # Of guns that are alike and have the same target, one stands for all.
        unlike = {(gun.family, gun.arcs, aimed_at.get(gun.label)): gun.label for gun, _ in aimed}
        yield from (
            _retargeted(ship, drafted, label, enemy.tag)
            for label in unlike.values()
            if aimed_at.get(label) != enemy.tag
        )


def _retargeted(ship: Ship, volleys: Volleys, label: str, target: str) -> Volleys:
    """The volleys with one gun turned on the target. Guns that are fed share their power afresh."""
    if all(volley.target != target for volley in volleys):
        volleys = (*volleys, Volley(target))
    taker = next(volley for volley in volleys if volley.target == target)
    turned = []
    for volley in volleys:
        weapons = [name for name in volley.weapons if name != label] + ([label] if volley is taker else [])
        system = volley.system if any(map(aims_at_system, named_guns(ship.systems, weapons))) else None
        if weapons:
            turned.append(replace(volley, weapons=tuple(weapons), system=system, power=None))
    return tuple(turned)


def plans_at_systems(ranked: Ranked, drafted: Volleys) -> Iterator[Volleys]:
    """A plan aimed at each kind of system. Split fire keeps its other targets."""
    for enemy, aimed in ranked:
        if not isinstance(enemy, Ship) or not any(aims_at_system(gun) for gun, _ in aimed):
            continue
        for family in dict.fromkeys(system.family for system in enemy.surface):
            yield (Volley(enemy.tag, (), family),)
            if len(drafted) > 1 and any(volley.target == enemy.tag for volley in drafted):
                yield tuple(replace(each, system=family) if each.target == enemy.tag else each for each in drafted)
