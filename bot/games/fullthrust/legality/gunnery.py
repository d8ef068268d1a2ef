"""Which of a ship's guns a `fire` line means, and whether its fire controls are enough."""

from collections.abc import Sequence

from bot.core.errors import Illegal
from bot.core.text import count
from bot.games.fullthrust.geometry import arcs_to, distance
from bot.games.fullthrust.legality.common import exposed, in_reach, mu
from bot.games.fullthrust.notation.words import called
from bot.games.fullthrust.orders import Volley
from bot.games.fullthrust.rules.gun_pools import gun_pool, reach
from bot.games.fullthrust.rules.ship_fire import aim, expected, fire_control, ready_guns, targets
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.systems import GUNS, System
from bot.games.fullthrust.units import Ship, Unit


def prime_system(ship: Ship) -> str | None:
    """What a needle aims at when it is not told."""
    working = [system.kind for system in ship.systems if system.working]
    return next((kind for kind in ("fcs", "drive", *GUNS, *working) if kind in working), None)


def allot(table: Table, ship: Ship, volleys: Sequence[Volley]) -> tuple[Volley, ...]:
    """Name every mount. Those named singly are placed first, then families, then whatever else bears."""
    controls = len(ship.working("fcs"))
    if not controls:
        raise Illegal(f"{called(ship)} has no working fire control, so it can't fire.")
    aims = [_with_system(exposed(table, volley.target), volley) for volley in volleys]
    free = ready_guns(ship)
    given: list[list[System]] = [[] for _ in volleys]

    def give(place: int, guns: Sequence[System]) -> None:
        given[place] += guns
        free[:] = [gun for gun in free if not any(gun is taken for taken in guns)]

    def controls_used() -> int:
        return len({fire_control(gun, volley) for volley, guns in zip(aims, given, strict=True) for gun in guns})

    named = [(place, name) for place, volley in enumerate(volleys) for name in volley.weapons or [""]]
    for place, name in sorted(named, key=lambda pair: (not pair[1], "-" not in pair[1])):
        target = table[volleys[place].target]
        batteries = _batteries(ship, [gun for gun in free if not name or gun.goes_by(name)], target)
        if not batteries:
            raise _cannot(table, ship, target, name)
        give(place, batteries[0])
    if controls_used() > controls:
        raise Illegal(
            f"{called(ship)} needs {count(controls_used(), 'fire control')} for that, and has {controls}. "
            "Each target takes one; torpedoes and needles take their own."
        )
    for place, volley in enumerate(volleys):
        for battery in [] if volley.weapons else _batteries(ship, free, table[volley.target]):
            if controls_used() < controls:
                give(place, battery)
    return tuple(
        _settled(ship, asked, *pair) for asked, pair in zip(volleys, zip(aims, given, strict=True), strict=True)
    )


def _with_system(target: Unit, volley: Volley) -> Volley:
    if not isinstance(target, Ship):
        return volley
    if volley.system and not any(system.working for system in target.named(volley.system)):
        raise Illegal(f"{called(target)} has no working {volley.system} to aim at.")
    return Volley(volley.target, volley.weapons, volley.system or prime_system(target))


def _settled(ship: Ship, asked: Volley, aimed: Volley, guns: Sequence[System]) -> Volley:
    needles = any(gun.kind == "needle" for gun in guns)
    if asked.system and not needles:
        raise Illegal(f"Only a needle can aim at a system, and {called(ship)} fires none at **{asked.target}**.")
    return Volley(asked.target, tuple(gun.label for gun in guns), aimed.system if needles else None)


def _batteries(ship: Ship, guns: Sequence[System], target: Unit) -> list[list[System]]:
    """The guns that bear, by kind, the most dangerous kind first."""
    aimed = aim(ship, guns, target)
    kinds = {gun.kind: sum(expected(*pair, target) for pair in aimed if pair[0].kind == gun.kind) for gun, _ in aimed}
    return [[gun for gun, _ in aimed if gun.kind == kind] for kind in sorted(kinds, key=lambda kind: -kinds[kind])]


def _cannot(table: Table, ship: Ship, target: Unit, name: str) -> Illegal:
    length = distance(ship.at, target.at)
    fitted = [gun for gun in ship.working(*GUNS) if not name or gun.goes_by(name)]
    guns = [gun for gun in fitted if not gun.used]
    arc = arcs_to(ship.at, ship.course, target.at)[0]
    if not guns:
        why = f"its {name or 'guns'} fired as point defence" if fitted else f"it has no working {name or 'gun'}"
    elif aim(ship, guns, target):
        why = f"the line has already used its {name or 'guns'}, so name the mounts for each target"
    elif length > reach(longest := max(guns, key=reach)):
        why = f"it is {mu(length)} away, and a {longest.family} reaches {reach(longest)}"
    elif not any(gun_pool(gun, target, length) for gun in guns):
        why = f"no {name or 'gun'} can hit so small a target at {mu(length)}"
    elif arc == "A":
        why = "it is in the aft arc, into which nothing fires"
    else:
        why = f"it is in arc {arc} at {mu(length)}, and no {name or 'gun'} with that reach bears there"
    reachable = [enemy for enemy, _ in targets(ship, table.enemies(ship.side))]
    return Illegal(f"{called(ship)} can't fire at {called(target)}: {why}. {in_reach(ship, reachable)}")
