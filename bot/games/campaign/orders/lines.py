"""What every order has in common."""

from dataclasses import dataclass, field
from typing import ClassVar

from bot.core.events import Event
from bot.core.orders import Order
from bot.games.campaign.events import Detached


@dataclass(frozen=True, slots=True)
class Line(Order):
    """An order that has been tried carries what it would cause."""

    effects: tuple[Event, ...] = field(default=(), compare=False, kw_only=True)

    instead: ClassVar[str] = "Nothing was done instead."  # what happens if it cannot be followed

    @property
    def new_tags(self) -> list[str]:
        """The tags of the fleets that it detached when it was tried."""
        return [event.fleet for event in self.effects if isinstance(event, Detached)]

    def __str__(self) -> str:
        return " ".join(str(word) for word in (self.unit, *self.words()) if word)

    def words(self) -> tuple[object, ...]:
        return (self.kind,)


@dataclass(frozen=True, slots=True)
class Risk(Line):
    """An order that might strand fighters, and is then followed only if it says `anyway` (5H.24)."""

    anyway: bool = field(default=False, kw_only=True)
    losing: str | None = field(default=None, kw_only=True)  # the squadron that loses them first

    def __str__(self) -> str:
        return Line.__str__(self) + " anyway" * self.anyway + f" losing {self.losing}" * bool(self.losing)
