"""What could keep a fighter group from making an attack that it declares (SEQ-12)."""

from typing import NamedTuple

from bot.core.dice import Pool
from bot.core.orders import Doctrine
from bot.games.fullthrust.ai.expected_defence import PointDefence, escort_shots
from bot.games.fullthrust.ai.forecast import Forecast
from bot.games.fullthrust.ai.topics import INTERCEPT, POINT_DEFENCE
from bot.games.fullthrust.ai.values import worth
from bot.games.fullthrust.geometry import CONTACT, distance
from bot.games.fullthrust.rules import attacks as rules
from bot.games.fullthrust.rules.area_defence import PD_RADIUS
from bot.games.fullthrust.rules.interception import on_guard
from bot.games.fullthrust.rules.pools import fighter_dice
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Ship, Unit

STRAY_LOSSES = 1  # fighters lost to ships and other fighters before a group activates
DISTANT_FIRE = 0.6  # the share of its point defence that a ship turns on an attacker far off
CONTACT_RISK = 0.3  # that a target in contact with our fighters starts a dogfight, into which nothing can fire


class AttackOption(NamedTuple):
    """An attack that a group could declare. `store` is None for its standard attack."""

    target: Unit
    store: str | None
    pool: Pool


def risk_of_lapsing(table: Table, forecast: Forecast, group: Group, option: AttackOption) -> float:
    """The chance that the target will be gone, or that losses will leave the group unable to reach it."""
    target = option.target
    made = 1 - forecast.chance_destroyed(target)
    if isinstance(target, Group) and rules.dogfight_targets(table, target):
        made *= 1 - CONTACT_RISK
    length = distance(group.at, target.at)
    dice = fighter_dice(group.strength, length)
    if option.store is None and dice < group.strength:
        losses = Forecast()
        losses.add_hits(group.tag, forecast.hits(group) + STRAY_LOSSES)
        if isinstance(target, Ship) and length > PD_RADIUS:  # it may fire back at any range (DEF-3)
            losses.add_hits(group.tag, DISTANT_FIRE * PointDefence(target).kills(group, length))
        made *= 1 - losses.chance_of(group, dice)
    return 1 - made


def guarding_is_better(table: Table, doctrine: Doctrine, escort: Group, gain: float) -> bool:
    """Whether an escort would give up an attack of this worth, to intercept or to fire as point defence (DEF-11)."""
    if not on_guard(escort):
        return False
    charge = table[escort.charge or ""]
    raiders = (group for group in table.flying_groups() if group.side != escort.side and rules.may_attack(group))
    threatened = any(distance(raider.at, charge.at) <= CONTACT for raider in raiders)
    if threatened and doctrine.on(INTERCEPT, escort.tag) != "never":
        return True
    if doctrine.on(POINT_DEFENCE, escort.tag) == "hold":
        return False
    return any(worth(craft, pool.mean) >= gain for craft, pool in escort_shots(table, escort))
