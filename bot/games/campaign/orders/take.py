"""`K1 take fighters, 2xF5 then spread`: how to absorb a round's damage (CW-16)."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import code, count, listed
from bot.games.campaign.components import Combatant
from bot.games.campaign.hexes import numbered
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import RiskyOrder
from bot.games.campaign.orders.draft import accepting_losses
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.orders.parsing import read_up_to
from bot.games.campaign.rules.battles import combatant_of, squadrons_present
from bot.games.campaign.rules.capacity import capacity, destroy_surplus
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.hits import LossTally, in_force
from bot.games.campaign.rules.losses import CraftLoss, LossPolicy, damage_due, take_item, take_the_rest
from bot.games.campaign.ship_lists import Pick, comma_separated, pick_of, read_list, write_list
from bot.games.campaign.state import Table

_POLICIES: dict[str, LossPolicy] = {"spread": "spread", "fighters first": "fighters", "sacrifice": "sacrifice"}

_POLICY_MEANINGS = {
    "spread": "cripple many before losing any",
    "fighters": "fighters and squadrons before ships",
    "sacrifice": "lose ships whole, and keep the rest fit",
}
_CRAFT_LOSS = re.compile(r"\s*(?:([1-9][0-9]?)\s*[x×]?\s*)?(fighter|pf|[a-z][hp][0-9])s?\s*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Take(RiskyOrder):
    first: tuple[Pick | CraftLoss, ...] = ()
    policy: LossPolicy = "spread"  # for whatever the list does not cover
    kind = "take"
    verbs = ("take",)
    synonyms: ClassVar[Mapping[str, str]] = {"lose": "take"}
    answers = ("losses",)
    instead = "The losses were taken as `take spread` instead."

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        first: list[Pick | CraftLoss] = []
        for item in read_up_to(words, "then|spread|sacrifice|fighters first").split(","):
            if item.strip():
                first += _read_loss(words.table, item)
        words.keyword(",")
        words.keyword("then")
        return cls(unit, tuple(first), _POLICIES[words.keyword(*_POLICIES) or "spread"])

    def words(self) -> tuple[object, ...]:
        policy = "fighters first" if self.policy == "fighters" else self.policy
        if not self.first:
            return "take", policy
        return "take", comma_separated(self.first), None if self.policy == "spread" else f"then {policy}"

    @property
    def always_works(self) -> bool:
        return not self.first

    def carry_out(self, turn: TurnContext) -> None:
        """Follow the list as far as the damage goes, passing over what is not in the force, and then the policy."""
        table, combatant = turn.table, combatant_of(turn, self.unit)
        turn.losing = self.losing
        if self.first:
            _check_names(table, combatant, self)
        if combatant.damage_to_take is None:
            _check_risk(table, combatant, self)
            return
        tally = LossTally(turn, combatant)
        missing = [item for item in self.first if not take_item(tally, item, damage_due(combatant))]
        # Only the list needs confirming, since a policy strands only what cannot be saved.
        self.refuse_stranding(turn)
        take_the_rest(tally, self.policy)
        if missing:
            turn.not_followed(
                self, f"The force had no {code(comma_separated(missing))} left to lose, so that was passed over."
            )
        destroy_surplus(turn)

    def intention(self, table: Table) -> str:
        if not self.first:
            return _POLICY_MEANINGS[self.policy]
        first, *rest = (_loss_in_words(table, item) for item in self.first)
        text = ", then ".join([f"{first} first", *rest])
        return f"{text}, even if that strands fighters" if self.anyway else text

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        if not menu.combatant:
            return
        tag, drafted = menu.unit, menu.drafted(cls)
        items, policies = _losable(menu.view.table, menu.combatant), _POLICIES.values()
        menus = {"Losses": [cls(tag, (), policy) for policy in policies] + [cls(tag, (item,)) for item in items]}
        if drafted and drafted.first:
            longer = [cls(tag, _then(drafted.first, item), drafted.policy) for item in items]
            menus["Then lose"] = longer + [cls(tag, drafted.first, policy) for policy in policies]
        for title, orders in menus.items():
            for order in orders:
                yield Choice(accepting_losses(menu.view, menu.stage, menu.own_lines, order), title)


def _read_loss(table: Table, item: str) -> Sequence[Pick | CraftLoss]:
    """One item of the list: `2 fighters`, a squadron's tag, or ships."""
    if found := _CRAFT_LOSS.fullmatch(item):
        number = int(found[1]) if found[1] else None
        if found[2].isalpha():
            return [CraftLoss(f"{found[2].lower()}s", number)]
        if found[2].upper() in table.squadrons:
            return [CraftLoss(found[2].upper(), number)]
    return read_list(table, item)


def _check_names(table: Table, combatant: Combatant, order: Take) -> None:
    fleets = table.friends(combatant.alliance, combatant.at)
    ships = [ship for fleet in fleets for ship in fleet.ships]
    codes = {table.design(ship).code for ship in ships}
    sources = {"fighters", "pfs", *(each.tag for fleet in fleets for each in table.aboard(fleet))}
    if any(isinstance(item, Pick) and len(item.members) > 1 for item in order.first):
        raise Illegal("Losses are taken a ship at a time, so name a group's members apart.")
    there = (
        item.source in sources if isinstance(item, CraftLoss) else item.members[0][0] in codes for item in order.first
    )
    if not any(there):
        raise Illegal(
            f"You have no {code(comma_separated(order.first))} at {numbered(combatant.at)}:"
            f" {code(write_list(table, ships), 400)}."
        )


def _check_risk(table: Table, combatant: Combatant, order: Take) -> None:
    """Ask for `anyway` if the list might strand fighters, since after the dice nobody may be asked."""
    named = {item.members[0][0] for item in order.first if isinstance(item, Pick)}
    at_risk = [
        f"**{squadron.tag}**"
        for fleet in table.friends(combatant.alliance, combatant.at)
        if capacity(table, [ship for ship in fleet.ships if table.design(ship).code in named], fleet.race)
        for squadron in table.aboard(fleet)
        if squadron.strength
    ]
    if at_risk and not order.anyway:
        raise Illegal(
            f"5H.24: those ships carry {listed(at_risk)}, so in some round that could destroy fighters for want of"
            f" ships. If you mean it, send {code(str(replace(order, anyway=True)))}."
        )


def _loss_in_words(table: Table, item: Pick | CraftLoss) -> str:
    if isinstance(item, CraftLoss):
        nouns = {"fighters": "fighter", "pfs": "PF"}
        if item.source not in nouns:
            return f"lose {item.count or 'all'} of {item.source}"
        return f"lose {count(item.count, nouns[item.source])}" if item.count else f"lose the {nouns[item.source]}s"
    name, crippled = item.members[0]
    number = "the" if item.count == 1 else item.count
    if crippled:
        return f"destroy {number} crippled {name}"
    can_be_crippled = any(design.back for design in table.designs.values() if design.code == name)
    return f"{'cripple' if can_be_crippled else 'destroy'} {number} {name}"


def _losable(table: Table, combatant: Combatant) -> list[Pick | CraftLoss]:
    """All that a list of losses could name. A whole ship may be crippled, and then destroyed as a cripple."""
    race = table.race_of(combatant.lead).name
    if combatant.damage_to_take is None:
        ships = [ship for fleet in table.friends(combatant.alliance, combatant.at) for ship in fleet.ships]
        sources = squadrons_present(table, combatant)
    else:
        ships = [ship for _, ship in in_force(table, combatant)]
        sources = [tag for tag in combatant.squadrons if table.squadrons[tag].strength]
    if any(ship.fighters or ship.heavy for ship in ships):
        sources.append("fighters")
    if any(ship.pfs for ship in ships):
        sources.append("pfs")
    cripples = [replace(ship, crippled=True) for ship in ships if table.design(ship).back]
    hulls = dict.fromkeys(pick_of(table, (replace(ship, pods=()),), race) for ship in (*ships, *cripples))
    return [*(CraftLoss(source, count) for source in sources for count in (None, 1)), *hulls]


def _then(first: Sequence[Pick | CraftLoss], item: Pick | CraftLoss) -> tuple[Pick | CraftLoss, ...]:
    """The list with one more loss at its end, counted with the last if they are alike."""
    last = first[-1]
    if last.count and item.count and replace(last, count=1) == item:
        return *first[:-1], replace(last, count=last.count + 1)
    return *first, item
