"""`K1 react always`: a sealed order for when an enemy moves near (CW-12)."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Choice, Order
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.rules.context import StageContext, TurnContext
from bot.games.campaign.rules.reaction import can_react
from bot.games.campaign.state import Reaction, Table

REACTION_MEANINGS = {"stronger": "if at least as strong", "always": "whatever the odds", "never": "stay where it is"}
_REACTIONS: dict[str, Reaction | None] = {"stronger": "stronger", "always": "always", "never": "never", "default": None}


@dataclass(frozen=True, slots=True)
class React(CampaignOrder):
    when: Reaction | None  # None goes back to doctrine
    once: bool = False
    kind = "react"
    verbs = ("react",)
    answers = ("movement",)
    out_of_turn = True

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        words.keyword("if")
        if not (when := words.keyword(*_REACTIONS)):
            raise Unreadable("A fleet reacts `always`, `never`, if `stronger`, or by `default` as its doctrine says.")
        return cls(unit, _REACTIONS[when], once=bool(words.keyword("this turn")))

    def words(self) -> tuple[object, ...]:
        return "react", self.when or "default", "this turn" if self.once else None

    @property
    def is_idle(self) -> bool:
        return self.when == "never"

    def same_subject(self, other: Order) -> bool:
        return self.unit == other.unit and isinstance(other, React)

    def prepare(self, turn: StageContext) -> None:
        """Record the reaction before anything moves."""
        if self.once:
            reactions = turn.reactions
        else:
            reactions = turn.standing_reactions.setdefault(turn.table.race_of(self.unit).name, {})
        reactions.pop(self.unit, None)
        if self.when:
            reactions[self.unit] = self.when

    def carry_out(self, turn: TurnContext) -> None:
        if not can_react(turn.table, turn.fleet(self.unit)):
            raise Illegal(f"CW-12: **{self.unit}** is too slow to react.")

    def intention(self, table: Table) -> str:
        return REACTION_MEANINGS[self.when] if self.when else "as doctrine says"

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        _, fleet = menu.before_moving(menu.unit)
        if fleet:
            yield from (Choice(cls(fleet.tag, when), "React in enemy turns") for when in _REACTIONS.values())
