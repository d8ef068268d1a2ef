"""`K1 direct DN else CV kill`: spend damage on one enemy unit (CW-17)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import code
from bot.games.campaign.components import Combatant
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.orders.parsing import read_up_to
from bot.games.campaign.rules.battles import combatant_of, opponent
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.directed import affordable, best_hit, named_hit, strike
from bot.games.campaign.rules.hits import can_be_crippled, in_force
from bot.games.campaign.ship_lists import Pick, comma_separated, matching, pick_of, pieces, read_list, write_list
from bot.games.campaign.state import Table


@dataclass(frozen=True, slots=True)
class Direct(CampaignOrder):
    targets: tuple[Pick, ...] | None = None  # the first that can be paid for; None is the best
    kill: bool = False
    kind = "direct"
    verbs = ("direct",)
    answers = ("directed",)

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        words.keyword("at", "on")
        if simple := words.keyword("best", "none"):
            return cls(unit, None if simple == "best" else ())
        kill = words.keyword("kill", "destroy")
        targets = read_list(words.table, re.sub(r"(?i)\s(?:else|or)\s", ",", read_up_to(words, "kill|destroy")))
        if any(pick.count > 1 for pick in targets):
            raise Illegal("CW-17: damage is directed at one unit a round.")
        return cls(unit, targets, kill=bool(words.keyword("kill", "destroy") or kill))

    def words(self) -> tuple[object, ...]:
        targets = "best"
        if self.targets is not None:
            targets = " else ".join(map(str, self.targets)) or "none"
        return "direct", targets, "kill" if self.kill else None

    @property
    def is_idle(self) -> bool:
        return self.targets == ()

    @property
    def always_works(self) -> bool:
        return not self.targets

    def carry_out(self, turn: TurnContext) -> None:
        table, combatant = turn.table, combatant_of(turn, self.unit)
        target = opponent(table, combatant)
        if target.damage_to_take is None:
            there = [ship for fleet in table.friends(target.alliance, target.at) for ship in fleet.ships]
            units = [*pieces(there), *((ship,) for ship in there)]
            if self.targets and not any(matching(table, units, pick, "") for pick in self.targets):
                ships = code(write_list(table, there), 400)
                raise Illegal(f"The enemy has no {code(comma_separated(self.targets))} there: {ships}.")
            return
        named = (named_hit(table, combatant, pick, self.kill) for pick in self.targets or ())
        shot = best_hit(table, combatant) if self.targets is None else next(filter(None, named), None)
        if shot:
            strike(turn, target, shot)
        elif self.targets:
            force = code(write_list(table, (ship for _, ship in in_force(table, target))), 400)
            raise Illegal(
                f"CW-17: {target.damage_to_take} damage cannot pay for that, at {table.combat.directed} for each"
                f" point of defence, and escorts go before their carrier. The enemy's force is {force}."
            )

    def intention(self, table: Table) -> str:
        if self.targets:
            return f"{'destroy' if self.kill else 'cripple'} it, if it fights and the damage will pay"
        return "they choose all their losses" if self.is_idle else "destroy the largest unit that it can"

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        if menu.combatant:
            orders = [cls(menu.unit, None), cls(menu.unit, ()), *_targets(menu.view.table, menu.combatant)]
            yield from (Choice(order, "Direct damage at") for order in dict.fromkeys(orders))


def _targets(table: Table, combatant: Combatant) -> Iterator[Direct]:
    """An order for each unit that the damage will pay for or, before the dice, for each that is there."""
    enemy = opponent(table, combatant)
    if enemy.damage_to_take is not None:
        for hit in affordable(table, combatant):
            has_back = any(can_be_crippled(table, ship) for ship in hit.piece)
            yield Direct(combatant.lead, (pick_of(table, hit.piece),), hit.kill and has_back)
        return
    for piece in pieces(ship for fleet in table.friends(enemy.alliance, enemy.at) for ship in fleet.ships):
        yield from (Direct(combatant.lead, (pick_of(table, piece),), kill) for kill in (False, True))
