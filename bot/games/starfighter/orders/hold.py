"""`B1 hold` and `B1 hold fire`: carry on as it is."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.orders import Choice, Order
from bot.core.words import Words
from bot.games.starfighter.orders.base import CraftOrder
from bot.games.starfighter.orders.move import Move
from bot.games.starfighter.orders.throttle import SetThrottle
from bot.games.starfighter.rules.movement import movement_points, paths
from bot.games.starfighter.state import Craft, Table


@dataclass(frozen=True, slots=True)
class Hold(CraftOrder):
    """Keep the same throttle, fly straight, or hold fire."""

    verbs = ("hold",)
    answers = ("fire", "throttle", "move")

    @classmethod
    def read(cls, words: Words[Craft], craft: Craft, verb: str) -> Order:
        return HoldFire(craft.tag) if words.keyword("fire") else cls(craft.tag)

    def __str__(self) -> str:
        return f"{self.unit} hold"

    def check(self, table: Table, stage: str, craft: Craft) -> Order:
        if stage == "throttle":
            return SetThrottle(craft.tag, craft.throttle or "high").check(table, stage, craft)
        if stage == "move":
            return Move(craft.tag, paths(movement_points(craft))[0]).check(table, stage, craft)
        return HoldFire(craft.tag)


@dataclass(frozen=True, slots=True)
class HoldFire(CraftOrder):
    kind = "fire"
    answers = ("fire",)

    @property
    def is_idle(self) -> bool:
        return True

    def __str__(self) -> str:
        return f"{self.unit} hold fire"

    @classmethod
    def choices(cls, table: Table, craft: Craft) -> Iterable[Choice]:
        return [Choice(cls(craft.tag), "Fire")]
