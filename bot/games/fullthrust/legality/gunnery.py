"""Which of a ship's guns a `fire` line means, and whether its fire controls are enough."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from bot.core.errors import Illegal
from bot.core.text import code, count
from bot.core.words import called
from bot.games.fullthrust.geometry import arcs_to, distance
from bot.games.fullthrust.legality.common import exposed, in_reach, mu, why_silent
from bot.games.fullthrust.legality.omissions import Unavailable
from bot.games.fullthrust.orders import Volley
from bot.games.fullthrust.rules.fighter_fire import open_to_fire
from bot.games.fullthrust.rules.gun_pools import gun_pool, reach
from bot.games.fullthrust.rules.power import POD_POWER, can_afford, shot_cost
from bot.games.fullthrust.rules.ship_fire import aim, arcs_open, battery, fire_control, in_reserve, ready_guns, targets
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.systems import GUNS, System
from bot.games.fullthrust.units import Ship, Unit


def prime_system(ship: Ship) -> str | None:
    """What a needle aims at when it is not told."""
    working = [system.kind for system in ship.surface if system.working]
    return next((kind for kind in ("fcs", "drive", *GUNS, *working) if kind in working), None)


def allot(table: Table, ship: Ship, volleys: Sequence[Volley]) -> tuple[Volley, ...]:
    """Name every mount. Those named singly are placed first, then families, kinds and whatever else bears."""
    if not ship.can_attack:
        raise Illegal(f"{called(ship)} {why_silent(ship)}, so it can't fire.")
    controls = len(ship.working("fcs"))
    free = ready_guns(ship)
    needles = any(gun.kind == "needle" for gun in free)
    aims = [_with_system(exposed(table, volley.target), volley, needles=needles) for volley in volleys]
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
            ship, [gun for gun in free if gun.goes_by(name)] if name else _usual(ship, free, target), target
        )
        if not batteries and "-" in name and any(gun.label == name for guns in given for gun in guns):
            raise Illegal(f"{called(ship)} can't fire at {called(target)}: the line has already used its {name}.")
        if not batteries:
            raise _cannot(table, ship, target, name)
        give(place, batteries[0])
    if controls_used() > controls:
        refusal = Unavailable if controls_used() <= len(ship.named("fcs")) else Illegal
        raise refusal(
            f"{called(ship)} needs {count(controls_used(), 'fire control')} for that, and has {controls}. "
            "Each target takes one; torpedoes and needles take their own."
        )
    for place, volley in enumerate(volleys):
        target = table[volley.target]
        full = volley.weapons or controls_used() == controls
        for guns in [] if full else _batteries(ship, [gun for gun in free if not in_reserve(gun, target)], target):
            if controls_used() < controls:
                give(place, guns)
    settled = [_settled(ship, asked, aimed, guns) for asked, aimed, guns in zip(volleys, aims, given, strict=True)]
    return _powered(table, ship, settled) if ship.generators else tuple(settled)


def _breadth(ship: Ship, name: str) -> int:
    """How much a name takes in: one mount, a family such as "beam2", a kind such as "beam", or every gun."""
    if not name:
        return 3
    if any(system.kind == name for system in ship.systems):
        return 2
    return 0 if "-" in name else 1


def _usual(ship: Ship, guns: Sequence[System], target: Unit) -> Sequence[System]:
    """Guns in reserve fire unnamed only if nothing else bears."""
    ordinary = [gun for gun in guns if not in_reserve(gun, target)]
    return ordinary if len(ordinary) == len(guns) or aim(ship, ordinary, target) else guns


def _powered(table: Table, ship: Ship, volleys: Sequence[Volley]) -> tuple[Volley, ...]:
    """Pods are paid first. Stingers that are given no figure share what is left."""
    guns = [ship.system(label) for volley in volleys for label in volley.weapons]
    stinging = [volley for volley in volleys if any(label.startswith("stinger") for label in volley.weapons)]
    needed = sum(shot_cost(ship, gun) for gun in guns) + sum(volley.power or 0 for volley in stinging)
    # Point defence or damage may have taken what the line counted on. Otherwise it simply asks too much.
    refusal = Unavailable if ship.hull_lost or any(system.used for system in ship.systems) else Illegal
    if needed > ship.power.attack or not can_afford(ship, guns):
        raise refusal(
            f"{called(ship)} needs {needed} power for that, and has {ship.power.attack}; a pod also takes a biomass."
        )
    share = (ship.power.attack - needed) // max(1, sum(volley.power is None for volley in stinging))
    powered = [
        replace(volley, power=(share if volley.power is None else volley.power) if volley in stinging else None)
        for volley in volleys
    ]
    for volley in powered:
        if len(aim(ship, map(ship.system, volley.weapons), table[volley.target], volley)) < len(volley.weapons):
            raise refusal(f"{called(ship)} has too little power left for even one stinger die at **{volley.target}**.")
    return tuple(powered)


def _with_system(target: Unit, volley: Volley, *, needles: bool) -> Volley:
    if not isinstance(target, Ship):
        return volley
    if volley.system and not any(system.working for system in target.named(volley.system)):
        raise Unavailable(f"{called(target)} has no working {volley.system} to aim at.")
    return replace(volley, system=prime_system(target)) if needles and not volley.system else volley


def _settled(ship: Ship, asked: Volley, aimed: Volley, guns: Sequence[System]) -> Volley:
    needles = any(gun.kind == "needle" for gun in guns)
    if asked.system and not needles:
        refusal = Unavailable if ship.named("needle") and not asked.weapons else Illegal
        raise refusal(f"Only a needle can aim at a system, and {called(ship)} fires none at **{asked.target}**.")
    stingers = [gun for gun in guns if gun.kind == "stinger"]
    if asked.power is not None and not stingers:
        refusal = Unavailable if ship.named("stinger") and not asked.weapons else Illegal
        raise refusal(f"Only a stinger is fed power, and {called(ship)} fires none at **{asked.target}**.")
    labels = tuple(gun.label for gun in guns if gun not in stingers[1:])
    return replace(asked, weapons=labels, system=aimed.system if needles else None)


def _batteries(ship: Ship, guns: Sequence[System], target: Unit) -> list[list[System]]:
    """The guns that bear, by battery, the most dangerous first."""
    batteries = defaultdict(list)
    for gun, pool in aim(ship, guns, target) if guns else ():
        batteries[battery(gun)].append((gun, pool.mean))
    ranked = sorted(batteries.values(), key=lambda aimed: -sum(mean for _, mean in aimed))
    return [[gun for gun, _ in aimed] for aimed in ranked]


def _cannot(table: Table, ship: Ship, target: Unit, name: str) -> Illegal:
    length = distance(ship.at, target.at)
    fitted = [gun for gun in ship.working(*GUNS) if not name or gun.goes_by(name)]
    guns = [gun for gun in fitted if not gun.used]
    arc = arcs_to(ship.at, ship.course, target.at)[0]
    if not guns:
        why = f"its {name or 'guns'} fired as point defence" if fitted else f"it has no working {name or 'gun'}"
    elif not any(can_afford(ship, [gun]) for gun in guns):
        why = f"it has {ship.power.attack} power, and a pod takes {POD_POWER} and a biomass"
    elif aim(ship, guns, target):
        why = f"the line has already used its {name or 'guns'}, so name the mounts for each target"
    elif length > reach(longest := max(guns, key=reach)):
        why = f"it is {mu(length)} away, and a {longest.family} reaches {reach(longest)}"
    elif not any(gun_pool(gun, target, length, ship.power.attack) for gun in guns):
        lack = "has the power" if isinstance(target, Ship) else "can hit so small a target"
        why = f"no {name or 'gun'} {lack} at {mu(length)}"
    elif not arcs_open(ship, target):
        why = "it is in the aft arc, into which nothing fires"
    else:
        why = f"it is in arc {arc} at {mu(length)}, and no {name or 'gun'} with that reach bears there"
    reachable = (enemy for enemy, _ in targets(ship, open_to_fire(table, ship.side)))
    options = cache(partial(in_reach, ship, reachable))
    if guns:
        cause = f"{code(name)} can't fire at **{target.tag}** ({why})"
    else:
        cause = f"{code(name)} is on point defence" if fitted else f"**{ship.tag}** has no working {name}"
    return Unavailable(f"{called(ship)} can't fire at {called(target)}: {why}.", options, cause=cause)
