"""`K1 hold`: do nothing that need not be done."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from bot.core.orders import Choice, Order
from bot.games.campaign.hexes import numbered
from bot.games.campaign.names import OrderWords, is_race, unit_kind
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.stages import BY_NAME, ROUND
from bot.games.campaign.state import Table, TriedDraft


@dataclass(frozen=True, slots=True)
class Hold(CampaignOrder):
    for_fleet: bool = True
    at: int | None = field(default=None, compare=False)  # where the fleet was when the order was tried
    verbs = ("hold",)
    synonyms: ClassVar[Mapping[str, str]] = {"-": "hold"}
    given_to = ("race", "fleet", "squadron")
    answers = tuple(BY_NAME)
    out_of_turn = True

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        return cls(unit, for_fleet=unit_kind(words.table, unit) == "fleet")

    def words(self) -> tuple[object, ...]:
        return ("hold",)

    @property
    def is_idle(self) -> bool:
        return True

    @property
    def stages(self) -> tuple[str, ...]:
        return ("movement", "retreat", "retrograde") if self.for_fleet else ("production", "movement", "transfers")

    def allowed_in(self, stage: str) -> bool:
        return True

    def same_subject(self, other: Order) -> bool:
        return self.unit == other.unit and other.kind not in ("react", "split")

    def carry_out(self, turn: TurnContext) -> None:
        """There is nothing to do."""

    def with_trial(self, trial: TriedDraft) -> Self:
        fleet = trial.table.fleets.get(self.unit)
        return replace(self, at=fleet.at) if fleet else self

    def intention(self, table: Table) -> str:
        if self.at is not None:
            return f"stays at {numbered(self.at)}"
        if is_race(self.unit):
            return "builds nothing"
        if table.stage in ROUND and self.unit in table.squadrons:
            return f"no transfer; it has {table.squadrons[self.unit].strength}"
        if not self.for_fleet:
            return "buys nothing" if table.stage == "production" else "no transfer"
        return "stays where it is formed"

    @classmethod
    def last_choices(cls, menu: MenuContext) -> Iterator[Choice]:
        """Offer a squadron `hold`. A fleet's heads the menus of `move` and `retrograde`."""
        if menu.unit in menu.view.table.squadrons:
            yield Choice(cls(menu.unit, for_fleet=False), None if menu.stage == "production" else "Transfer")
