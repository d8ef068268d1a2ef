"""Step 4A: the order of activation, and each ship's fire."""

from collections import defaultdict
from collections.abc import Iterator

from bot.core.game import Question
from bot.core.orders import Doctrine, Order
from bot.games.fullthrust.orders import Fire, Volley
from bot.games.fullthrust.pilot.values import appeal, boxes
from bot.games.fullthrust.rules.ship_fire import expected, targets
from bot.games.fullthrust.state import Table, View
from bot.games.fullthrust.units import Salvo, Ship, Unit


def plan_battle(question: Question[View]) -> Iterator[Order]:
    """Lazily, since a live battle needs only the first line."""
    table = question.view.table
    for unit in sorted((table[tag] for tag in question.units), key=_haste, reverse=True):
        yield Fire(unit.tag, _volleys(table, unit, question.doctrine) if isinstance(unit, Ship) else ())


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
    for enemy, aimed in targets(ship, table.enemies(ship.side)):
        for gun, pool in aimed:
            batteries[enemy.tag, gun.kind][gun.label] = expected(gun, pool, enemy)
    chosen: dict[str, list[str]] = defaultdict(list)
    for _ in ship.working("fcs"):
        if not batteries:
            break
        best = max(batteries, key=lambda key: appeal(doctrine, ship, table[key[0]], sum(batteries[key].values())))
        taken = batteries[best]
        chosen[best[0]] += taken
        left = {key: {gun: mean for gun, mean in guns.items() if gun not in taken} for key, guns in batteries.items()}
        batteries = {key: guns for key, guns in left.items() if guns}
    if len(chosen) == 1 and not batteries:
        return (Volley(next(iter(chosen))),)
    return tuple(Volley(tag, tuple(labels)) for tag, labels in chosen.items())
