"""Damage to ships and small craft. It applies at once (SEQ-12)."""

from collections.abc import Sequence

from bot.games.fullthrust.events import CraftHit, Destroyed, ShipHit, ThresholdChecked, WeaponRoll
from bot.games.fullthrust.geometry import Mu
from bot.games.fullthrust.rules.armour import Damage
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Ship, SmallCraft, Unit


def hit_ship(context: StepContext, firer: Unit, ship: Ship, length: Mu, damage: Damage, by: str | None = None) -> None:
    """Apply damage, with any threshold check. `by` is the side that scores for it, if that is not the firer's."""
    by = by or firer.side
    layers, hull = damage.through(ship.layers)
    armour, hull = sum(ship.layers) - sum(layers), min(hull, ship.hull_left)
    rows_before = ship.rows_lost
    ship.shell_lost = [boxes - left for boxes, left in zip(ship.shell, layers, strict=True)]
    ship.hull_lost += hull
    wrecked = [label for name in damage.wrecks if (label := _wreck(ship, name))]
    context.tell(ShipHit(firer.tag, ship.tag, length, tuple(damage.shots), armour, hull, tuple(wrecked)))
    if not ship.hull_left:
        destroy_ship(context, by, ship)
        return
    if ship.rows_lost > rows_before:
        _check_threshold(context, ship, ship.rows_lost, ship.rows_lost - rows_before - 1)
    for group in context.table.aboard(ship):
        if not ship.system(group.hangar).working:
            destroy_craft(context, by, group)


def destroy_ship(context: StepContext, by: str, ship: Ship) -> None:
    score(context.table, by, ship, ship.points)
    _destroy(context, ship)
    for group in context.table.aboard(ship):
        destroy_craft(context, by, group)


def destroy_craft(context: StepContext, by: str, craft: SmallCraft) -> None:
    lose_craft(context.table, by, craft, craft.strength)
    _destroy(context, craft)


def score(table: Table, by: str, lost: Unit, points: int) -> None:
    """Award points for a loss. What a side loses to its own weapons, or by accident, counts for all its enemies."""
    for side in table.sides.values():
        if side.name != lost.side and by in (side.name, lost.side):
            side.score += points


def _wreck(ship: Ship, name: str) -> str | None:
    """Put one system of that name beyond repair, and return its label. A drive loses one step (ATK-5)."""
    system = next((system for system in ship.named(name) if system.working), None)
    if system is None:
        return None
    system.knock_out()
    system.wrecked += 1
    return system.label


def fails_on(row: int) -> int:
    """The least roll that knocks out a system when that hull row alone is lost."""
    return 7 - row


def _check_threshold(context: StepContext, ship: Ship, row: int, extra_rows: int) -> None:
    """Roll for each system. It fails on 6, 5+ or 4+ by row, and 1 sooner for each other row lost with it."""
    lost_on, occurrence = fails_on(row) - extra_rows, row + 10 * ship.rebuilds
    systems = [system for system in ship.systems if system.working]
    rolls = [context.roll(D6, "threshold", ship.tag, system.label, occurrence) for system in systems]
    lost = [
        each for each, roll in zip(systems, rolls, strict=True) if roll.score >= lost_on + each.spec.threshold_bonus
    ]
    for system in lost:
        system.knock_out()
    context.tell(ThresholdChecked(ship.tag, row, lost_on, tuple(rolls), tuple(system.label for system in lost)))
    for system in lost:
        system.spec.fail_threshold(context, ship, occurrence)


def hit_craft(
    context: StepContext, firer: Unit, targets: Sequence[SmallCraft], length: Mu, shots: Sequence[WeaponRoll]
) -> int:
    """Share the kills as evenly as possible. Those beyond what a target has are wasted (SEQ-9)."""
    each, spare = divmod(sum(shot.roll.score for shot in shots), len(targets))
    kills = [
        lose_craft(context.table, firer.side, target, each + 1 if place < spare else each)
        for place, target in enumerate(targets)
    ]
    tags, left = tuple(target.tag for target in targets), tuple(target.strength for target in targets)
    context.tell(CraftHit(firer.tag, tags, length, tuple(shots), tuple(kills), left))
    for target in targets:
        remove_if_gone(context, target)
    return sum(kills)


def remove_if_gone(context: StepContext, craft: SmallCraft) -> None:
    if not craft.strength and craft.status == "flying":
        _destroy(context, craft)


def lose_craft(table: Table, by: str, craft: SmallCraft, number: int) -> int:
    lost = min(number, craft.strength)
    craft.strength -= lost
    if isinstance(craft, Group):
        score(table, by, craft, lost * craft.points_each)
    return lost


def _destroy(context: StepContext, unit: Unit) -> None:
    context.tell(Destroyed(unit.tag, unit.side, aboard=unit.status == "aboard"))
    unit.status = "destroyed"
    for escort in context.table.escorts(unit):
        escort.charge = None
