"""`B1 throttle ab`: how fast to fly this turn (SF-4)."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Choice, Order
from bot.core.words import Words, called
from bot.games.starfighter.orders.base import CraftOrder
from bot.games.starfighter.rules.context import TurnContext
from bot.games.starfighter.rules.movement import MOVEMENT_POINTS, movement_points, picks_throttle
from bot.games.starfighter.rules.shooting import THROTTLE_MODIFIERS
from bot.games.starfighter.state import Craft, Table, Throttle, View

_THROTTLES: dict[str, Throttle] = {"low": "low", "high": "high", "ab": "ab", "afterburner": "ab", "afterburners": "ab"}

_INITIALS: dict[str, Throttle] = {"l": "low", "h": "high"}  # only after "throttle", since L is also a turn


@dataclass(frozen=True, slots=True)
class SetThrottle(CraftOrder):
    throttle: Throttle
    kind = "throttle"
    verbs = ("throttle", *_THROTTLES)
    answers = ("throttle",)

    @classmethod
    def read(cls, words: Words[Craft], craft: Craft, verb: str) -> Order:
        if verb in _THROTTLES:
            words.keyword("throttle")
            return cls(craft.tag, _THROTTLES[verb])
        settings = _THROTTLES | _INITIALS
        if setting := words.keyword(*settings):
            return cls(craft.tag, settings[setting])
        raise Unreadable("A throttle is `low`, `high` or `ab`.")

    def __str__(self) -> str:
        return f"{self.unit} throttle {self.throttle}"

    def check(self, table: Table, stage: str, craft: Craft) -> Order:
        if not picks_throttle(table, craft):
            why = "its engines are dead" if craft.stopped else "in solo play every craft but a Star rolls for it"
            raise Illegal(f"{called(craft)} has no throttle to set: {why}.")
        return self

    def apply(self, turn: TurnContext) -> None:
        turn.throttles[self.unit] = self.throttle

    def describe(self, view: View, craft: Craft) -> str:
        return f"{movement_points(craft, self.throttle)} MP, {THROTTLE_MODIFIERS[self.throttle]:+} to hit and to be hit"

    @classmethod
    def choices(cls, table: Table, craft: Craft) -> Iterable[Choice]:
        return [Choice(cls(craft.tag, throttle), "Throttle") for throttle in MOVEMENT_POINTS]
