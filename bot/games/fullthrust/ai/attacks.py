"""Step 3A: a side's attacks are shared out by the hits that each should add. One that would lapse is not declared."""

from collections.abc import Iterable, Iterator
from functools import partial

from bot.core.dice import Pool
from bot.core.game import Question
from bot.core.orders import Order
from bot.games.fullthrust.ai.expected_defence import point_defence_losses, surviving
from bot.games.fullthrust.ai.expected_fire import declared_fire, warhead
from bot.games.fullthrust.ai.forecast import MOST_RISK
from bot.games.fullthrust.ai.lapses import AttackOption, guarding_is_better, risk_of_lapsing
from bot.games.fullthrust.ai.values import dogfight_advantage, preference
from bot.games.fullthrust.geometry import CONTACT, distance
from bot.games.fullthrust.orders.attack import Strike
from bot.games.fullthrust.orders.defend import Defend
from bot.games.fullthrust.orders.dogfight import Dogfight
from bot.games.fullthrust.orders.draft import lines_of
from bot.games.fullthrust.orders.fire import Fire
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.orders.intercept import Intercept
from bot.games.fullthrust.registry import DRIVES, FIRE_CONTROLS
from bot.games.fullthrust.rules import attacks as rules
from bot.games.fullthrust.rules.fighter_fire import pool_at
from bot.games.fullthrust.rules.missiles import missile_targets
from bot.games.fullthrust.rules.pools import dogfight_pool
from bot.games.fullthrust.state import View
from bot.games.fullthrust.units import Group, Marker, Ship, SmallCraft, Unit

EASY_WIN = 1.5  # the advantage at which an interceptor takes on a group that it was not sent after


def declare_attacks(question: Question[View]) -> Iterator[Order]:
    """A line for each group and missile that has none written."""
    attacks = Attacks(question)
    written = {line.unit for line in question.written}
    craft = [question.view.table.craft(tag) for tag in question.units if tag not in written]
    groups = [each for each in craft if isinstance(each, Group)]
    orders: dict[str, Order] = {each.tag: attacks.missile(each) for each in craft if isinstance(each, Marker)}
    # Nothing can fire into a dogfight, so those are settled first.
    orders |= {group.tag: order for group in groups if (order := attacks.dogfight(group))}
    for group in sorted(groups, key=attacks.choosing_order):
        if group.tag not in orders:
            orders[group.tag] = attacks.strike(group)
    yield from (orders[each.tag] for each in craft)


class Attacks:
    """One side's declarations, made one after another, and the hits that they should bring."""

    def __init__(self, question: Question[View]) -> None:
        self.question, self.table, self.doctrine = question, question.view.table, question.doctrine
        # Both sides' point defence fires first: it thins our attackers, and their targets.
        losses = question.view.cache.get_or_compute(
            "point defence losses", None, partial(point_defence_losses, self.table)
        )
        self.forecast = losses.copy()
        self.challenged: set[str] = set()
        side = question.view.side
        craft: list[SmallCraft] = [*self.table.flying_groups(side), *self.table.flying_markers(side)]
        for each in craft:
            for target, pool in declared_fire(self.table, each):
                if target.side != side:
                    self._count(each, target, pool)
        for line in question.written:
            self._count_written(line)

    def _count(self, craft: SmallCraft, target: Unit, pool: Pool) -> None:
        self.forecast.add(target, [pool], surviving(craft, self.forecast))

    def _count_written(self, line: Order) -> None:
        if isinstance(line, Dogfight):
            self._challenge(self.table.groups[line.unit], self.table.groups[line.targets[0]])
        elif isinstance(line, Strike):
            craft, target = self.table.craft(line.unit), self.table[line.target]
            if isinstance(craft, Marker):
                self._count(craft, target, warhead(craft))
            elif pool := pool_at(self.table, craft, target, rules.declared(self.table, line)):
                self._count(craft, target, pool)

    def _challenge(self, group: Group, rival: Group) -> None:
        self.challenged.add(rival.tag)
        self._count(group, rival, dogfight_pool(group, rival.defence, group.strength))

    def _mission_target(self, craft: SmallCraft) -> str | None:
        mission = self.question.view.sealed.missions.get(craft.tag)
        return mission.target if mission else None

    def choosing_order(self, group: Group) -> tuple[bool, float]:
        """A sort key for choosing targets: those nearest to their mission's target go first, and escorts last."""
        mission_target = self.table.live(self._mission_target(group))
        return bool(group.charge), distance(group.at, mission_target.at) if mission_target else 0

    def missile(self, missile: Marker) -> Order:
        """Choose a missile's target. It never holds, since it may not come so near again."""
        pool = warhead(missile)

        def ranking(ship: Ship) -> tuple[bool, bool, float, float]:
            needed = self.forecast.chance_destroyed(ship) <= MOST_RISK
            gain = self.forecast.gain(ship, pool.mean)
            return needed, ship.tag == self._mission_target(missile), preference(self.doctrine, missile, ship), gain

        target = max(missile_targets(self.table, missile), key=ranking)
        self._count(missile, target, pool)
        return Strike(missile.tag, target.tag)

    def dogfight(self, group: Group) -> Order | None:
        """Start a dogfight with the group that it was sent after, or with one that it should beat easily."""
        mission_target = self._mission_target(group)
        if group.charge or (group.role != "interceptor" and mission_target not in self.table.groups):
            return None
        rivals = [
            other
            for other in rules.dogfight_targets(self.table, group)
            if (other.tag == mission_target or dogfight_advantage(group, other) > EASY_WIN)
            and self.forecast.chance_destroyed(other) <= MOST_RISK
        ]
        if not rivals:
            return None
        rival = max(
            rivals,
            key=lambda other: (
                other.tag == mission_target,
                preference(self.doctrine, group, other),
                dogfight_advantage(group, other),
            ),
        )
        self._challenge(group, rival)
        return Dogfight(group.tag, (rival.tag,))

    def strike(self, group: Group) -> Order:
        """Attack the mission's target if that still needs the hits, or else the best there is, or hold."""
        later = lines_of(self.question.later, group)
        hold = Hold(group.tag, by_ship=False)
        if any(isinstance(line, Defend | Intercept) for line in later):
            return hold
        must_attack = any(isinstance(line, Fire) for line in later)
        option = self._best_option(group, must_attack=must_attack)
        if option is None:
            return hold
        target, store, pool = option
        gain = self.forecast.gain(target, pool.mean)
        if not must_attack and guarding_is_better(self.table, self.doctrine, group, gain):
            return hold
        self._count(group, target, pool)
        if isinstance(target, Ship) and distance(group.at, target.at) <= CONTACT and store != "missile":
            return Strike(group.tag, target.tag, True, _system_to_aim_at(target), store)
        return Strike(group.tag, target.tag, store=store)

    def _best_option(self, group: Group, *, must_attack: bool) -> AttackOption | None:
        """The best attack that is not likely to lapse. A group that must attack falls back on the best of all."""
        fallback = None
        for option in self._best_first(group):
            if risk_of_lapsing(self.table, self.forecast, group, option) <= MOST_RISK:
                return option
            fallback = fallback or option
        return fallback if must_attack else None

    def _best_first(self, group: Group) -> Iterator[AttackOption]:
        """A group's options in order. A fair shot at its mission's target leads, so others are seldom worked out."""

        def ranking(option: AttackOption) -> tuple[float, float]:
            return preference(self.doctrine, group, option.target), self.forecast.gain(option.target, option.pool.mean)

        target = self.table.live(self._mission_target(group))
        at_target = self._options(group, [target] if target and target.side != group.side else [])
        yield from sorted(
            (each for each in at_target if 2 * each.pool.dice >= group.strength), key=ranking, reverse=True
        )
        yield from sorted(self._options(group, rules.within_strike(self.table, group)), key=ranking, reverse=True)

    def _options(self, group: Group, targets: Iterable[Unit]) -> Iterator[AttackOption]:
        """Each target with each weapon. Until the last turn, ordnance is kept for a good shot at a ship."""
        table = self.table
        for target in targets:
            if target.tag in self.challenged:
                continue
            for store, pool in rules.weapons_for(table, group, target).items():
                good_shot = table.turn == table.last_turn or pool.mean > group.strength
                if store is None or (isinstance(target, Ship) and good_shot):
                    yield AttackOption(target, store, pool)


def _system_to_aim_at(ship: Ship) -> str | None:
    """The system that a close attack should wreck. It costs re-rolls, so a ship that is nearly dead has none."""
    if ship.hull_left <= 5:
        return None
    working = ship.working(FIRE_CONTROLS) or ship.working(DRIVES)
    return working[0].kind if working else None
