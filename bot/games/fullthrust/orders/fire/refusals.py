"""Why the guns that a `fire` line names cannot fire at its target, in words."""

from collections.abc import Sequence
from functools import cache, partial

from bot.core.errors import Illegal
from bot.core.text import code
from bot.core.words import called
from bot.games.fullthrust.geometry import arcs_to, distance
from bot.games.fullthrust.orders.checks import in_reach
from bot.games.fullthrust.orders.omissions import Unavailable
from bot.games.fullthrust.registry import GUNS
from bot.games.fullthrust.rules.firing import NoShot, open_to_fire
from bot.games.fullthrust.rules.gun_pools import reach
from bot.games.fullthrust.rules.power import can_afford
from bot.games.fullthrust.rules.ship_fire import solutions, targets
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import mu
from bot.games.fullthrust.units import Ship, Unit
from bot.games.fullthrust.units.systems import System


def cannot_fire(table: Table, ship: Ship, target: Unit, name: str) -> Illegal:
    fitted = [gun for gun in ship.working(GUNS) if not name or gun.goes_by(name)]
    guns = [gun for gun in fitted if not gun.used]
    if not guns:
        why = f"its {name or 'guns'} fired as point defence" if fitted else f"it has no working {name or 'gun'}"
    elif not any(can_afford(ship, [gun]) for gun in guns):
        spec = guns[0].spec
        biomass = " and a biomass" if spec.biomass_cost else ""
        why = f"it has {ship.power.attack} power, and a {spec.name} takes {spec.power_cost}{biomass}"
    else:
        why = _why_no_dice(table, ship, guns, target, name)
    reachable = (enemy for enemy, _ in targets(table, ship, open_to_fire(table, ship.side)))
    options = cache(partial(in_reach, ship, reachable))
    if guns:
        cause = f"{code(name)} can't fire at **{target.tag}** ({why})"
    else:
        cause = f"{code(name)} is on point defence" if fitted else f"**{ship.tag}** has no working {name}"
    return Unavailable(f"{called(ship)} can't fire at {called(target)}: {why}.", options, cause=cause)


def _why_no_dice(table: Table, ship: Ship, guns: Sequence[System], target: Unit, name: str) -> str:
    """The reason of the gun that came nearest to firing, in words."""
    reasons = [each for each in solutions(table, ship, guns, target) if isinstance(each, NoShot)]
    if len(reasons) < len(guns):
        return f"the line has already used its {name or 'guns'}, so name the mounts for each target"
    length = mu(distance(ship.at, target.at))
    match max(reasons):
        case NoShot.OUT_OF_RANGE:
            longest = max(guns, key=reach)
            return f"it is {length} away, and a {longest.family} reaches {reach(longest)}"
        case NoShot.AFT_ARC:
            return "it is in the aft arc, into which nothing fires"
        case NoShot.OUT_OF_ARC:
            arc = arcs_to(ship.at, ship.course, target.at)[0]
            return f"it is in arc {arc} at {length}, and no {name or 'gun'} with that reach bears there"
    lack = "has the power" if isinstance(target, Ship) else "can hit so small a target"
    return f"no {name or 'gun'} {'that bears ' if NoShot.OUT_OF_ARC in reasons else ''}{lack} at {length}"
