"""Which of a ship's guns a `fire` line means, and whether its fire controls and power are enough."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.core.errors import Illegal
from bot.core.text import count
from bot.core.words import called
from bot.games.fullthrust.orders.checks import open_target, why_cannot_attack
from bot.games.fullthrust.orders.fire.refusals import cannot_fire
from bot.games.fullthrust.orders.fire.volley import Volley
from bot.games.fullthrust.orders.omissions import Unavailable
from bot.games.fullthrust.orders.power import why_too_little_power
from bot.games.fullthrust.registry import DRIVES, FIRE_CONTROLS, GUNS
from bot.games.fullthrust.rules.gun_pools import aims_at_system, takes_power
from bot.games.fullthrust.rules.power import can_afford, shots_cost
from bot.games.fullthrust.rules.ship_fire import aim, battery, fire_control, in_reserve, ready_guns
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import either
from bot.games.fullthrust.units import Ship, Unit
from bot.games.fullthrust.units.systems import System


def _default_system(ship: Ship) -> str | None:
    """What a gun that aims at a system picks when it is not told."""
    working = [system.kind for system in ship.surface if system.working]
    return next((kind for kind in (*FIRE_CONTROLS, *DRIVES, *GUNS, *working) if kind in working), None)


def allot(table: Table, ship: Ship, volleys: Sequence[Volley]) -> tuple[Volley, ...]:
    """The volleys with every gun named. Single mounts are placed first, then families, kinds and the rest."""
    if not ship.can_attack:
        raise Illegal(f"{called(ship)} {why_cannot_attack(ship)}, so it can't fire.")
    controls = len(ship.working(FIRE_CONTROLS))
    free = ready_guns(ship)
    can_aim = any(map(aims_at_system, free))
    aims = [_with_system(open_target(table, volley.target), volley, can_aim=can_aim) for volley in volleys]
    given: list[list[System]] = [[] for _ in volleys]

    def give(place: int, guns: Sequence[System]) -> None:
        given[place] += guns
        taken = {gun.label for gun in guns}
        free[:] = [gun for gun in free if gun.label not in taken]

    def controls_used() -> int:
        return len({fire_control(gun, volley) for volley, guns in zip(aims, given, strict=True) for gun in guns})

    named = [(place, name) for place, volley in enumerate(volleys) for name in volley.weapons or [""]]
    for place, name in sorted(named, key=lambda pair: _breadth(ship, pair[1])):
        target = table[volleys[place].target]
        batteries = _batteries(
            table,
            ship,
            [gun for gun in free if gun.goes_by(name)] if name else _unnamed_guns(table, ship, free, target),
            target,
        )
        if not batteries and "-" in name and any(gun.label == name for guns in given for gun in guns):
            raise Illegal(f"{called(ship)} can't fire at {called(target)}: the line has already used its {name}.")
        if not batteries:
            raise cannot_fire(table, ship, target, name)
        give(place, batteries[0])
    if controls_used() > controls:
        refusal = Unavailable if controls_used() <= len(ship.fitted(FIRE_CONTROLS)) else Illegal
        own = " and ".join(spec.plural for spec in GUNS.values() if spec.own_fire_control)
        raise refusal(
            f"{called(ship)} needs {count(controls_used(), 'fire control')} for that, and has {controls}. "
            f"Each target takes one; {own} take their own."
        )
    for place, volley in enumerate(volleys):
        target = table[volley.target]
        if volley.weapons or controls_used() == controls:
            continue
        for guns in _batteries(table, ship, [gun for gun in free if not in_reserve(gun, target)], target):
            if controls_used() < controls:
                give(place, guns)
    settled = [_with_guns(ship, asked, aimed, guns) for asked, aimed, guns in zip(volleys, aims, given, strict=True)]
    return _with_power(table, ship, settled) if ship.traits.uses_power else tuple(settled)


def _breadth(ship: Ship, name: str) -> int:
    """How much a name takes in: one mount, a family such as "beam2", a kind such as "beam", or every gun."""
    if not name:
        return 3
    if any(system.kind == name for system in ship.systems):
        return 2
    return 0 if "-" in name else 1


def _unnamed_guns(table: Table, ship: Ship, guns: Sequence[System], target: Unit) -> Sequence[System]:
    """The guns that a volley with no names fires. Those in reserve fire only if nothing else bears."""
    ordinary = [gun for gun in guns if not in_reserve(gun, target)]
    return ordinary if len(ordinary) == len(guns) or aim(table, ship, ordinary, target) else guns


def _with_power(table: Table, ship: Ship, volleys: Sequence[Volley]) -> tuple[Volley, ...]:
    """The volleys with their power. Fixed costs are paid first, and fed guns with no figure share the rest."""
    guns = [ship.system(label) for volley in volleys for label in volley.weapons]
    feeding = [volley for volley in volleys if any(takes_power(ship.system(label)) for label in volley.weapons)]
    needed = shots_cost(guns) + sum(volley.power or 0 for volley in feeding)
    # Point defence or damage may have taken what the line counted on. Otherwise it simply asks too much.
    refusal = Unavailable if ship.hull_lost or any(system.used for system in ship.systems) else Illegal
    if needed > ship.power.attack or not can_afford(ship, guns):
        raise refusal(why_too_little_power(ship, needed))
    share = (ship.power.attack - needed) // max(1, sum(volley.power is None for volley in feeding))
    powered = []
    for volley in volleys:
        power = share if volley.power is None else volley.power
        powered.append(replace(volley, power=power if volley in feeding else None))
    for volley in powered:
        if len(aim(table, ship, map(ship.system, volley.weapons), table[volley.target], volley)) < len(volley.weapons):
            fed = _guns_that(takes_power)
            raise refusal(f"{called(ship)} has too little power left for even one {fed} die at **{volley.target}**.")
    return tuple(powered)


def _with_system(target: Unit, volley: Volley, *, can_aim: bool) -> Volley:
    if not isinstance(target, Ship):
        return volley
    if volley.system and not any(system.working for system in target.named(volley.system)):
        raise Unavailable(f"{called(target)} has no working {volley.system} to aim at.")
    return replace(volley, system=_default_system(target)) if can_aim and not volley.system else volley


def _with_guns(ship: Ship, asked: Volley, aimed: Volley, guns: Sequence[System]) -> Volley:
    can_aim = any(map(aims_at_system, guns))
    if asked.system and not can_aim:
        refusal = Unavailable if any(map(aims_at_system, ship.fitted(GUNS))) and not asked.weapons else Illegal
        able = _guns_that(aims_at_system)
        raise refusal(f"Only a {able} can aim at a system, and {called(ship)} fires none at **{asked.target}**.")
    fed = [gun for gun in guns if takes_power(gun)]
    if asked.power is not None and not fed:
        refusal = Unavailable if any(map(takes_power, ship.fitted(GUNS))) and not asked.weapons else Illegal
        able = _guns_that(takes_power)
        raise refusal(f"Only a {able} is fed power, and {called(ship)} fires none at **{asked.target}**.")
    labels = tuple(gun.label for gun in guns if gun not in fed[1:])
    return replace(asked, weapons=labels, system=aimed.system if can_aim else None)


def _guns_that(test: Callable[[System], bool]) -> str:
    return either([spec.name for spec in GUNS.values() if test(spec.sample())])


def _batteries(table: Table, ship: Ship, guns: Sequence[System], target: Unit) -> list[list[System]]:
    """The guns that bear, by battery, the most dangerous first."""
    if not guns:
        return []
    batteries = defaultdict(list)
    for gun, pool in aim(table, ship, guns, target):
        batteries[battery(gun)].append((gun, pool.mean))
    ranked = sorted(batteries.values(), key=lambda aimed: -sum(mean for _, mean in aimed))
    return [[gun for gun, _ in aimed] for aimed in ranked]
