"""`K1 intensity 3`: how hard to fight a round (CW-15)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.games.campaign.components import Combatant
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.orders.parsing import read_number
from bot.games.campaign.rules.battles import combatant_of
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.forces import best_compots
from bot.games.campaign.state import Table

_INTENSITIES = {1: "the lightest losses", 2: "lighter losses", 3: "heavier losses", 4: "the heaviest losses"}


@dataclass(frozen=True, slots=True)
class Intensity(CampaignOrder):
    level: int | None  # None is chosen by the odds, each round
    kind = "intensity"
    verbs = ("intensity",)
    answers = ("forces",)

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        if words.keyword("odds", "by odds", "by the odds"):
            return cls(unit, None)
        level = read_number(words, f"{unit} intensity 2")
        if level not in _INTENSITIES:
            raise Illegal("CW-15: an intensity is from 1 to 4, or `odds`.")
        return cls(unit, level)

    def words(self) -> tuple[object, ...]:
        return "intensity", self.level or "odds"

    @property
    def always_works(self) -> bool:
        return True

    def carry_out(self, turn: TurnContext) -> None:
        combatant = combatant_of(turn, self.unit)
        turn.table.combatants[combatant.lead] = replace(
            combatant, intensity=self.level or intensity_by_odds(turn.table, combatant)
        )

    def intention(self, table: Table) -> str:
        if self.level:
            return f"{_INTENSITIES[self.level]}, for both sides"
        if combatant := table.combatants.get(self.unit):
            return f"now {intensity_by_odds(table, combatant)}; each round 4 if stronger, 1 if much weaker, else 2"
        return ""

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        if menu.combatant:
            yield from (Choice(cls(menu.unit, level), "Intensity") for level in (None, *_INTENSITIES))


def intensity_by_odds(table: Table, combatant: Combatant) -> int:
    """The intensity for `odds`: the stronger force presses the attack, and a much weaker one keeps its distance."""
    ours, theirs = best_compots(table, combatant)
    if ours > theirs:
        return 4
    return 1 if ours < 0.75 * theirs else 2
