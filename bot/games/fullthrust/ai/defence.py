"""Step 3B: each mount goes where it should add the most, given the fire that each threat has already drawn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.core.dice import Pool
from bot.core.game import Question
from bot.core.orders import Order
from bot.games.fullthrust.ai.expected_defence import escort_shots
from bot.games.fullthrust.ai.expected_fire import declared_hits
from bot.games.fullthrust.ai.forecast import Forecast
from bot.games.fullthrust.ai.reserves import reserve_for
from bot.games.fullthrust.ai.topics import AREA_DEFENCE, DUAL_MODE, POINT_DEFENCE
from bot.games.fullthrust.ai.values import worth
from bot.games.fullthrust.orders.defend import Defend
from bot.games.fullthrust.orders.draft import lines_of
from bot.games.fullthrust.orders.fire import Fire
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.orders.systems import SetCover, open_orders
from bot.games.fullthrust.registry import AREA_DEFENCES
from bot.games.fullthrust.rules import point_defence as rules
from bot.games.fullthrust.rules.area_defence import Mode, covers, declared_targets, modes_to_cover
from bot.games.fullthrust.rules.fighter_fire import declared_pool
from bot.games.fullthrust.rules.point_defence_modes import Rank
from bot.games.fullthrust.rules.ship_fire import targets_of
from bot.games.fullthrust.state import View
from bot.games.fullthrust.units import Group, Marker, Ship, SmallCraft
from bot.games.fullthrust.units.systems import System

STRAY_MISSILES = 1.5  # few salvoes have every missile on target, so the last are not worth a shot that is used up
FIRST_MISSILE = 1.5  # its worth against the average, as the first shot down is sure to be one of those on target
ALREADY_ATTACKED = 0.5  # a shot's worth at a target that declared attacks will destroy, though perhaps too late
CLEARLY_BETTER = 1.5  # the worth of a shot against that of the declared attack that it would cancel


@dataclass(slots=True)
class _Shot:
    craft: SmallCraft
    pool: Pool
    modes: list[Mode]  # of the ship's area defences, if it takes this shot
    urgency: tuple[bool, float]


def defend(question: Question[View]) -> Iterator[Order]:
    """Point defence for each ship and escort that has none written."""
    table, defence = question.view.table, Defence(question)
    # Ships that can cover others choose last, and fill the gaps.
    for tag in sorted(
        question.units, key=lambda tag: tag not in table.ships or bool(table.ships[tag].working(AREA_DEFENCES))
    ):
        unit = table.ships.get(tag) or table.groups[tag]
        if any(isinstance(line, Defend | Hold) for line in lines_of(question.written, unit)):
            continue
        lines: Sequence[Order] = []
        if question.doctrine.on(POINT_DEFENCE, tag) != "hold":
            lines = defence.allot(unit) if isinstance(unit, Ship) else defence.escort(unit)
        yield from lines or [Hold(tag, isinstance(unit, Ship))]


class Defence:
    """One side's point defence, allotted a unit at a time, and the kills that it should make."""

    def __init__(self, question: Question[View]) -> None:
        self.question, self.table, self.doctrine = question, question.view.table, question.doctrine
        self.allotted = Forecast()
        self.declared = declared_hits(self.table, question.view.side)
        for line in question.written:
            if isinstance(line, Defend):
                self.allotted.add(self.table[line.target], self._pools(line))

    def _pools(self, line: Defend) -> list[Pool]:
        """The dice of a written line."""
        unit, craft = self.table[line.unit], self.table.craft(line.target)
        pools: list[Pool | None] = []
        if isinstance(unit, Ship):
            pools += [rules.mount_pool(self.table, unit, unit.system(label), craft) for label in line.mounts]
        elif isinstance(unit, Group):
            pools.append(rules.escort_pool(self.table, unit, craft))
        return [pool for pool in pools if pool]

    def _urgency(self, firer: Ship | Group, craft: SmallCraft, pool: Pool) -> tuple[bool, float]:
        """Whether doctrine puts it first, and the points that the shot should add."""
        preferred = self.doctrine.on(POINT_DEFENCE, firer.tag) == (
            "salvoes" if isinstance(craft, Marker) else "fighters"
        )
        needed = 1 - (1 - ALREADY_ATTACKED) * self.declared.chance_destroyed(craft)
        if isinstance(craft, Marker) and craft.type == "salvo":
            needed *= FIRST_MISSILE * max(0.1, 1 - self.allotted.hits(craft) / craft.size)
        return preferred, needed * self.allotted.gain(craft, pool.mean)

    def escort(self, escort: Group) -> list[Order]:
        """An escort's shot. It gives up an attack that it has declared only for a clearly better one."""
        table = self.table
        craft, pool = max(escort_shots(table, escort), key=lambda shot: self._urgency(escort, *shot))
        if escort.attack and (attack := declared_pool(table, escort)):
            if any(isinstance(line, Fire) for line in lines_of(self.question.later, escort)):
                return []
            if CLEARLY_BETTER * worth(table[escort.attack.target], attack.mean) > self._urgency(escort, craft, pool)[1]:
                return []
        self.allotted.add(craft, [pool])
        return [Defend(escort.tag, craft.tag)]

    def allot(self, ship: Ship) -> list[Order]:
        """A ship's lines: its area defence settings, and the best target for each mount in turn."""
        written = [line for line in lines_of(self.question.written, ship) if isinstance(line, SetCover)]
        settings = [] if written else self._settings(ship)
        modes = [line.ward for line in (*written, *settings) if isinstance(line, SetCover)]
        targets = list(rules.pd_targets(self.table, ship))
        reserve = reserve_for(self.table, ship, lines_of(self.question.later, ship))
        mounts_by_target: dict[str, list[str]] = defaultdict(list)
        firing: list[System] = []
        # Like mounts have the same shots, and firing one changes the worth of that shot alone.
        for _, like_mounts in groupby(rules.pd_mounts(ship), lambda mount: (mount.kind, mount.rating, mount.arcs)):
            shots = None
            for mount in like_mounts:
                if not (reserve.allows([*firing, mount]) and self._may_fire(ship, mount)):
                    continue
                if shots is None:
                    shots = list(self._shots(ship, mount, targets, modes))
                if rules.is_used_up(mount):
                    shots = [shot for shot in shots if self._still_threatens(shot.craft)]
                if not shots:
                    break
                best = max(shots, key=lambda shot: shot.urgency)
                self.allotted.add(best.craft, [best.pool])
                best.urgency = self._urgency(ship, best.craft, best.pool)
                mounts_by_target[best.craft.tag].append(mount.label)
                firing.append(mount)
                if best.modes != modes:
                    modes, shots = best.modes, None
        return [*settings, *(Defend(ship.tag, tag, tuple(labels)) for tag, labels in mounts_by_target.items())]

    def _settings(self, ship: Ship) -> list[Order]:
        """The orders that doctrine gives to a ship's systems in this step."""
        orders = open_orders(self.table, ship, "defence")
        return [line for order in orders for line in order.by_doctrine(self.doctrine, ship)]

    def _shots(self, ship: Ship, mount: System, targets: Sequence[SmallCraft], modes: list[Mode]) -> Iterator[_Shot]:
        """What a mount could fire at, given the area defence modes that are set already."""
        escort_only = self.doctrine.on(AREA_DEFENCE, ship.tag) == "escort"
        for craft in targets:
            needed = modes if covers(ship, craft, modes) else modes_to_cover(self.table, ship, [craft], modes)
            if needed is None or (escort_only and None in needed[len(modes) :]):
                continue
            if pool := rules.mount_pool(self.table, ship, mount, craft, needed):
                yield _Shot(craft, pool, needed, self._urgency(ship, craft, pool))

    def _still_threatens(self, craft: SmallCraft) -> bool:
        """Whether an attacker still needs stopping, and so is worth a shot that is used up."""
        enough = craft.strength - STRAY_MISSILES if craft.strength > 1 else craft.strength
        return bool(declared_targets(craft)) and self.allotted.hits(craft) < enough

    def _may_fire(self, ship: Ship, mount: System) -> bool:
        """Whether doctrine lets a mount fire as point defence, when it could also fire at ships."""
        if rules.rank(mount) == Rank.DEDICATED or rules.is_used_up(mount):
            return True
        answer = self.doctrine.on(DUAL_MODE, ship.tag)
        if answer != "idle":
            return answer == "pd"
        # A ship with such guns may have no other point defence.
        if rules.rank(mount) == Rank.DUAL_PURPOSE and any(
            ship.tag in declared_targets(each) for each in self.table.flying_markers() if each.side != ship.side
        ):
            return True
        foes = (foe for foe in self.table.flying_ships() if foe.side != ship.side)
        return not ship.can_attack or not any(targets_of(self.table, ship, [mount], foes))
