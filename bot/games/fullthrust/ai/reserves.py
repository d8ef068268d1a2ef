"""What a ship's written `fire` line needs, which its suggested point defence must leave alone (SEQ-15)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.core.orders import Order
from bot.games.fullthrust.ai.gunnery import guns_of
from bot.games.fullthrust.orders.fire import Fire
from bot.games.fullthrust.orders.fire.volley import Volley
from bot.games.fullthrust.rules.gun_pools import takes_power
from bot.games.fullthrust.rules.point_defence import pd_mounts
from bot.games.fullthrust.rules.power import can_afford, shots_cost
from bot.games.fullthrust.rules.ship_fire import aim
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Ship, Unit
from bot.games.fullthrust.units.systems import System


@dataclass(slots=True)
class Reserve:
    """The guns and the power that a ship must keep for its written fire."""

    ship: Ship
    guns: dict[str, System] = field(default_factory=dict)  # by label
    fed_power: int = 0

    def allows(self, mounts: Sequence[System]) -> bool:
        """Whether these can all fire as point defence, and the line still be followed."""
        if any(mount.label in self.guns for mount in mounts):
            return False
        firing = [*mounts, *self.guns.values()]
        spent = self.fed_power + shots_cost(firing)
        return can_afford(self.ship, firing) and spent <= self.ship.power.attack


def reserve_for(table: Table, ship: Ship, lines: Sequence[Order]) -> Reserve:
    """What these lines need. Of a line's fallbacks only one is fired, so the power is the most that any needs."""
    reserve = Reserve(ship)
    for line in lines:
        if not isinstance(line, Fire):
            continue
        for volleys in (line.volleys, *line.fallbacks):
            power = 0
            for volley, target in _aimed(table, volleys):
                guns = _needed(table, ship, volley, target)
                reserve.guns |= {gun.label: gun for gun in guns}
                power += _fed_power(table, ship, guns, volley, target)
            reserve.fed_power = max(reserve.fed_power, power)
    return reserve


def _aimed(table: Table, volleys: Sequence[Volley]) -> Iterator[tuple[Volley, Unit]]:
    return ((volley, target) for volley in volleys if (target := table.live(volley.target)))


def _needed(table: Table, ship: Ship, volley: Volley, target: Unit) -> list[System]:
    """The guns that a volley names. One that names none fires whatever is left, so it needs only one gun."""
    guns = [gun for gun, _ in guns_of(table, ship, volley, target)]
    if volley.weapons:
        return guns
    dual_mode = pd_mounts(ship)
    return sorted(guns, key=lambda gun: gun in dual_mode)[:1]


def _fed_power(table: Table, ship: Ship, guns: Sequence[System], volley: Volley, target: Unit) -> int:
    """The power that a volley feeds to its guns: the figure that it gives, or else enough for one die."""
    fed = [gun for gun in guns if takes_power(gun)]
    if not fed:
        return 0
    amounts = range(1, ship.power.attack + 1)
    enough = (power for power in amounts if aim(table, ship, fed, target, replace(volley, power=power)))
    return volley.power or next(enough, 0)
