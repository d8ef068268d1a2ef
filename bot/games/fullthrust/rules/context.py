"""What a step of the turn works with."""

from dataclasses import dataclass, replace

from bot.core import steps
from bot.core.dice import Pool
from bot.games.fullthrust.events import WeaponRoll
from bot.games.fullthrust.state import Sealed, Table

EventLog = steps.EventLog[Table]


@dataclass(slots=True)
class StepContext(steps.StepContext[Table]):
    sealed: dict[str, Sealed]

    def shoot(self, pool: Pool, purpose: str, unit: str, mount: str = "") -> WeaponRoll:
        """Roll the pool, and then any damage dice that its hits earn."""
        roll = self.roll(pool, purpose, unit, mount)
        if isinstance(pool.then, int) or not roll.score:
            return WeaponRoll(mount, roll)
        return WeaponRoll(
            mount, roll, self.roll(replace(pool.then, dice=pool.then.dice * roll.score), "damage", unit, mount)
        )
