"""`K1 retreat to 0506 after 2 if weaker` and `K1 stay`: when to leave a battle (CW-18)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import count, listed
from bot.games.campaign.components import Combatant
from bot.games.campaign.hexes import numbered
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.effects import describe_effects
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.orders.parsing import read_number
from bot.games.campaign.rules.battles import combatant_of
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.forces import best_compots
from bot.games.campaign.rules.retreat import can_retreat, mobile_fleets, retreat_to, ways_out
from bot.games.campaign.state import Table

RetreatCondition = Literal["now", "never", "weaker", "outgunned"]

_CONDITIONS: dict[str, RetreatCondition] = {
    "never": "never",
    "if outgunned": "outgunned",
    "if weaker": "weaker",
    "now": "now",
}
_THRESHOLDS = {"weaker": 1, "outgunned": 2 / 3}  # the share of the enemy's best battle force below which it leaves


@dataclass(frozen=True, slots=True)
class Retreat(CampaignOrder):
    condition: RetreatCondition = "now"
    rounds: int = 1  # not before so many
    to: int | None = None
    kind = "retreat"
    verbs = ("retreat", "stay")
    answers = ("retreat",)

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        if verb == "stay":
            return cls(unit, "never")
        order = cls(unit)
        while words.rest.strip(" .,"):
            word = words.keyword(*_CONDITIONS, "after", "to")
            if word in _CONDITIONS:
                order = replace(order, condition=_CONDITIONS[word])
            elif word == "after":
                words.keyword("round")
                order = replace(order, rounds=max(1, read_number(words, f"{unit} retreat after 2")))
                words.keyword("rounds", "round")
            else:
                order = replace(order, to=words.place())
        return cls(unit, "never") if order.is_idle else order

    def words(self) -> tuple[object, ...]:
        if self.is_idle:
            return ("stay",)
        return (
            "retreat",
            f"to {numbered(self.to)}" if self.to else None,
            f"after {self.rounds}" if self.rounds > 1 else None,
            f"if {self.condition}" if self.condition != "now" else None,
        )

    @property
    def is_idle(self) -> bool:
        return self.condition == "never"

    @property
    def always_works(self) -> bool:
        return self.condition != "now" and not self.to

    def carry_out(self, turn: TurnContext) -> None:
        table, combatant = turn.table, combatant_of(turn, self.unit)
        if not table.friends(combatant.enemy, combatant.at):
            if self.condition == "now" and table.round >= self.rounds:
                turn.not_followed(self, "CW-18: the enemy retreated first, so your fleets hold the hex.")
            return
        has_way_out = can_retreat(table, combatant)
        if self.condition == "never":
            if has_way_out and combatant.alliance == table.mover and table.round >= table.combat.rounds:
                turn.not_followed(self, f"CW-18: an attacker must retreat after {count(table.round, 'round')}.")
            return
        if not has_way_out and self.condition == "now":
            why = "it has no way out" if mobile_fleets(table, combatant) else "it cannot move"
            raise Illegal(f"**{combatant.lead}** cannot retreat: {why}.")
        if self.to and self.to not in (ways := ways_out(table, combatant)):
            raise Illegal(
                f"CW-18: a retreat is one hex, clear of the enemy: {listed(map(numbered, ways)) or 'none is'}."
            )
        if table.round < self.rounds or not self._condition_holds(table, combatant):
            return
        if not has_way_out:
            turn.not_followed(self, f"CW-18: **{combatant.lead}** had no way to retreat, so it fought on.")
            return
        retreat_to(turn, combatant, self.to or ways_out(table, combatant)[0])

    def _condition_holds(self, table: Table, combatant: Combatant) -> bool:
        if self.condition == "now":
            return True
        ours, theirs = best_compots(table, combatant)
        return ours < theirs * _THRESHOLDS[self.condition]

    def describe(self, table: Table) -> str:
        effects = describe_effects(table, self.effects)
        if effects and table.stage != "retreat":
            return f"{self.intention(table)}; as things stand it {effects} after the round"
        return effects or self.intention(table)

    def intention(self, table: Table) -> str:
        combatant = table.combatants.get(self.unit)
        if not combatant:
            return ""
        if self.is_idle and combatant.alliance == table.mover:
            return f"until round {table.combat.rounds}, after which an attacker must go"
        limit = "only if it falls below two thirds of their ComPot; " if self.condition == "outgunned" else ""
        ours, theirs = best_compots(table, combatant)
        return f"{limit}now {ours} against {theirs}"

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        """Each condition, and then a plain retreat and the drafted one with another round or hex."""
        if not menu.combatant:
            return
        table = menu.view.table
        orders = [cls(menu.unit, condition) for condition in _CONDITIONS.values()]
        drafted = [order for order in menu.own_lines if isinstance(order, cls) and not order.is_idle]
        for order in (cls(menu.unit), *drafted):
            orders += [replace(order, rounds=rounds) for rounds in range(table.round + 1, table.combat.rounds)]
            orders += [replace(order, to=at) for at in ways_out(table, menu.combatant)]
        yield from (Choice(order, "Retreat") for order in dict.fromkeys(orders))
