"""Step 4A: the order of activation, and each ship's fire."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.core.game import Question
from bot.core.orders import Doctrine, Order
from bot.games.fullthrust.geometry import distance
from bot.games.fullthrust.orders import Fire, Hold, Volley
from bot.games.fullthrust.pilot.values import appeal, boxes
from bot.games.fullthrust.rules.activation import has_own_fire
from bot.games.fullthrust.rules.fighter_fire import open_to_fire
from bot.games.fullthrust.rules.power import POD_POWER
from bot.games.fullthrust.rules.repair import MOST_PARTIES
from bot.games.fullthrust.rules.ship_fire import aim, battery, in_reserve, targets
from bot.games.fullthrust.state import Table, View
from bot.games.fullthrust.systems import System
from bot.games.fullthrust.units import Salvo, Ship, Unit


def plan_battle(question: Question[View]) -> Iterator[Order]:
    """Lazily, since a live battle needs only the first line."""
    table = question.view.table
    for unit in sorted((table[tag] for tag in question.units), key=_haste, reverse=True):
        volleys = _volleys(table, unit, question.doctrine) if isinstance(unit, Ship) else ()
        saving = isinstance(unit, Ship) and not volleys and has_own_fire(table, unit)
        yield Hold(unit.tag, by_ship=True) if saving else Fire(unit.tag, volleys)


def _haste(unit: Unit) -> float:
    """First, whatever hits hard and is easily silenced. A dogfight is the same whenever it is fought."""
    if isinstance(unit, Ship):
        return unit.points / boxes(unit) + unit.points / 40
    if isinstance(unit, Salvo):
        return 3 * unit.strength
    return 0 if unit.dogfight else 2 * unit.strength


def _volleys(table: Table, ship: Ship, doctrine: Doctrine) -> tuple[Volley, ...]:
    """Each fire control in turn takes the best battery of the guns that are left."""
    batteries: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    unusual = set()  # targets at which "everything that bears" is not what it would fire
    for enemy, aimed in targets(ship, open_to_fire(table, ship.side)):
        worthwhile = [(gun, pool) for gun, pool in aimed if _worth_firing(table, ship, gun, enemy)]
        if len(worthwhile) < sum(not in_reserve(gun, enemy) for gun, _ in aimed) or any(
            gun.kind == "pod" for gun, _ in worthwhile
        ):
            unusual.add(enemy.tag)
        for gun, pool in worthwhile:
            batteries[enemy.tag, battery(gun)][gun.label] = pool.mean
    chosen: dict[str, list[str]] = defaultdict(list)
    for _ in ship.working("fcs"):
        if not batteries:
            break
        best = max(batteries, key=lambda key: appeal(doctrine, ship, table[key[0]], sum(batteries[key].values())))
        chosen[best[0]] += batteries[best]
        # A stinger takes all the power, and a pod some of it.
        powered = [gun.label for gun in ship.working("stinger", "pod")]
        taken = [*batteries[best], *(powered if any(label in powered for label in batteries[best]) else [])]
        left = {key: {gun: mean for gun, mean in guns.items() if gun not in taken} for key, guns in batteries.items()}
        batteries = {key: guns for key, guns in left.items() if guns}
    if len(chosen) == 1 and not batteries and unusual.isdisjoint(chosen):
        return (Volley(next(iter(chosen))),)
    return tuple(
        Volley(tag, tuple(labels), leech=_wants_leech(table, labels, table[tag])) for tag, labels in chosen.items()
    )


def _wants_leech(table: Table, labels: Sequence[str], target: Unit) -> bool:
    """A leech outdoes a lance if it has time to feed, on a ship that will be slow to be rid of it."""
    pod = any(label.startswith("pod") for label in labels)
    return pod and isinstance(target, Ship) and target.parties < MOST_PARTIES and table.turn + 2 <= table.last_turn


def _worth_firing(table: Table, ship: Ship, gun: System, target: Unit) -> bool:
    """Shots that are used up wait for a ship at close range, unless there will be no better chance."""
    if gun.kind == "scattergun":
        return False
    if gun.kind == "pod":
        return isinstance(target, Ship) and 2 * ship.hull_left > ship.hull and _pod_pays(ship, gun, target)
    if gun.kind in ("submunition", "mkp"):
        last_chance = table.turn == table.last_turn or 2 * ship.hull_left <= ship.hull
        return isinstance(target, Ship) and (last_chance or distance(ship.at, target.at) <= 12)
    return True


def _pod_pays(ship: Ship, pod: System, target: Ship) -> bool:
    """One pod a turn, if it adds more than its power would as stinger dice."""
    pods, stingers = aim(ship, ship.working("pod"), target), ship.working("stinger")
    if pod is not pods[0][0] or distance(ship.at, target.at) > 12:
        return False
    full, rest = (
        sum(pool.mean for _, pool in aim(ship, stingers, target, Volley(target.tag, power=power)))
        for power in (ship.power.attack, ship.power.attack - POD_POWER)
    )
    return not full or (rest > 0 and pods[0][1].mean > full - rest)
