"""What a step of the turn works with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from bot.core.dice import Dice, Identity, Pool, Roll
from bot.core.events import Event, LoggedEvent
from bot.core.orders import Order
from bot.core.viewers import Audience


class HasTurn(Protocol):
    turn: int


@dataclass(slots=True)
class EventLog[Table: HasTurn]:
    """The table, and what has happened on it in this action."""

    table: Table
    step: str
    logged_events: list[LoggedEvent] = field(default_factory=list, kw_only=True)

    def tell(self, event: Event) -> None:
        self.logged_events.append(LoggedEvent(self.table.turn, self.step, event))


@dataclass(slots=True)
class StepContext[Table: HasTurn](EventLog[Table]):
    orders: Sequence[Order]
    dice: Dice

    def given[Given: Order](self, kind: type[Given]) -> list[Given]:
        return [order for order in self.orders if isinstance(order, kind)]

    def roll(
        self, pool: Pool, purpose: str, unit: str, mount: str = "", occurrence: int = 0, *, audience: Audience = None
    ) -> Roll:
        """A game that gives any roll an audience must set `GameStatus.hides_rolls`."""
        identity = Identity(self.table.turn, self.step, purpose, unit, mount, occurrence, audience=audience)
        return self.dice.roll(identity, pool)


def roll_off(rivals: Sequence[str], roll: Callable[[str, int], Roll], attempt: int = 0) -> tuple[list[str], list[Roll]]:
    """Rank rivals by a d6 each, highest first. Only those who tie roll again."""
    if len(rivals) < 2:
        return list(rivals), []
    rolls = [roll(rival, attempt) for rival in rivals]
    scores = {rival: thrown.score for rival, thrown in zip(rivals, rolls, strict=True)}
    ranking: list[str] = []
    for score in sorted(set(scores.values()), reverse=True):
        tied, more = roll_off([rival for rival in rivals if scores[rival] == score], roll, attempt + 1)
        ranking += tied
        rolls += more
    return ranking, rolls
