"""The `Volley` order."""

from dataclasses import dataclass

from bot.games.fullthrust.orders.base import line_of


@dataclass(frozen=True, slots=True)
class Volley:
    target: str
    weapons: tuple[str, ...] = ()  # none named is all that bear
    system: str | None = None  # what it aims at, with guns that can
    power: int | None = None  # for a gun that is fed
    load: str | None = None  # for guns that have a choice of what they fire

    def __str__(self) -> str:
        return line_of(
            self.target,
            *self.weapons,
            self.load,
            self.power is not None and f"power {self.power}",
            self.system and f"at {self.system}",
        )
