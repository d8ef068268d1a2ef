"""Damage to ships and small craft. It applies at once (SEQ-12)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from bot.games.fullthrust.events import CraftHit, Destroyed, ShipHit, Shot, ThresholdChecked
from bot.games.fullthrust.geometry import Mu
from bot.games.fullthrust.rules.play import Play
from bot.games.fullthrust.rules.pools import D6
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.systems import System
from bot.games.fullthrust.units import Group, Ship, SmallCraft, Unit


@dataclass(slots=True)
class Damage:
    """All that one attack does to one ship."""

    surface: int = 0  # armour takes this first
    deep: int = 0  # this goes straight to the hull
    needled: list[str] = field(default_factory=list)  # a system's name, for each needle hit on it
    shots: list[Shot] = field(default_factory=list)

    def add_beams(self, shot: Shot) -> None:
        """Dice earned by 6s skip the armour."""
        self.surface += shot.roll.first_score
        self.deep += shot.roll.reroll_score
        self.shots.append(shot)

    def add_warheads(self, shot: Shot) -> None:
        """Torpedoes and missiles put half on the armour, rounded up."""
        total = shot.damage.score if shot.damage else 0
        self.surface += total - total // 2
        self.deep += total // 2
        self.shots.append(shot)


def hit_ship(play: Play, firer: Unit, ship: Ship, length: Mu, damage: Damage) -> None:
    armour = min(damage.surface, ship.armour - ship.armour_lost)
    hull = min(damage.surface - armour + damage.deep, ship.hull - ship.hull_lost)
    rows_before = rows_lost(ship)
    ship.shell_lost = [ship.armour_lost + armour] * len(ship.shell)
    ship.hull_lost += hull
    wrecked = [label for name in damage.needled if (label := _wreck(ship, name))]
    play.tell(ShipHit(firer.tag, ship.tag, length, tuple(damage.shots), armour, hull, tuple(wrecked)))
    if ship.hull_lost == ship.hull:
        play.table.sides[firer.side].score += ship.points
        _destroy(play, ship)
    elif rows_lost(ship) > rows_before:
        _check_threshold(play, ship, rows_lost(ship), rows_lost(ship) - rows_before - 1)
    for group in play.table.aboard(ship):
        if ship.status == "destroyed" or not ship.system(group.hangar).working:
            lose_craft(play.table, firer.side, group, group.strength)
            _destroy(play, group)


def rows_lost(ship: Ship) -> int:
    return sum(ship.hull_lost >= end for end in accumulate(ship.rows))


def _knock_out(system: System) -> None:
    system.hits += 1
    system.loads = 0


def _wreck(ship: Ship, name: str) -> str | None:
    """Each hit takes another system of the kind named, beyond repair; a drive loses one step (ATK-5)."""
    system = next((system for system in ship.named(name) if system.working), None)
    if system is None:
        return None
    _knock_out(system)
    system.wrecked += 1
    return system.label


def _check_threshold(play: Play, ship: Ship, row: int, extra_rows: int) -> None:
    """Systems fail on 6, 5+ and 4+ by row, and 1 sooner for each other row lost to the same attack."""
    lost_on = 7 - row - extra_rows
    systems = [system for system in ship.systems if system.working]
    rolls = [play.roll(D6, "threshold", ship.tag, system.label, row) for system in systems]
    lost = [system for system, roll in zip(systems, rolls, strict=True) if roll.score >= lost_on]
    for system in lost:
        _knock_out(system)
    play.tell(ThresholdChecked(ship.tag, row, lost_on, tuple(rolls), tuple(system.label for system in lost)))


def hit_craft(play: Play, firer: Unit, targets: Sequence[SmallCraft], length: Mu, shots: Sequence[Shot]) -> int:
    """Share the kills as evenly as possible. Those beyond what a target has are wasted (SEQ-9)."""
    each, spare = divmod(sum(shot.roll.score for shot in shots), len(targets))
    kills = [lose_craft(play.table, firer.side, target, each + (place < spare)) for place, target in enumerate(targets)]
    tags, left = tuple(target.tag for target in targets), tuple(target.strength for target in targets)
    play.tell(CraftHit(firer.tag, tags, length, tuple(shots), tuple(kills), left))
    for target in targets:
        remove_if_gone(play, target)
    return sum(kills)


def remove_if_gone(play: Play, craft: SmallCraft) -> None:
    if not craft.strength and craft.status == "flying":
        _destroy(play, craft)


def lose_craft(table: Table, credit: str, craft: SmallCraft, number: int) -> int:
    lost = min(number, craft.strength)
    craft.strength -= lost
    if isinstance(craft, Group):
        table.sides[credit].score += lost * craft.points_each
    return lost


def _destroy(play: Play, unit: Unit) -> None:
    play.tell(Destroyed(unit.tag, unit.side, aboard=unit.status == "aboard"))
    unit.status = "destroyed"
    for escort in play.table.escorts(unit):
        escort.charge = None
