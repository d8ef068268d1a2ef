"""`K1 split 2xF5 with KH1 to 0603`: detach ships as a new fleet, which may move or join another."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.games.campaign.events import Detached
from bot.games.campaign.hexes import numbered
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import RiskyOrder
from bot.games.campaign.orders.draft import accepting_losses
from bot.games.campaign.orders.join import JOIN_OR_SPLIT, Join
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.orders.move import moves_for
from bot.games.campaign.orders.parsing import read_more_places, read_ships_and_squadrons, read_up_to
from bot.games.campaign.orders.trial import table_after
from bot.games.campaign.rules.capacity import destroy_surplus
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.fleets import claim_tag, detach, unformed_tags
from bot.games.campaign.rules.movement import go_and_join, travel
from bot.games.campaign.ship_lists import Pick, comma_separated, pick_of, pieces, select, with_one
from bot.games.campaign.state import Table


@dataclass(frozen=True, slots=True)
class Split(RiskyOrder):
    ships: tuple[Pick, ...]
    squadrons: tuple[str, ...] = ()
    waypoints: tuple[int, ...] = ()
    fleet: str | None = None  # which they join
    tag: str | None = None  # of the new fleet, if it is not simply the next
    kind = "split"
    verbs = ("split",)
    synonyms: ClassVar[Mapping[str, str]] = {"detach": "split"}
    answers = ("movement",)

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        ships, squadrons = read_ships_and_squadrons(words, read_up_to(words, r"to|join|move|as\s+[a-z][0-9]+"))
        tag = words.fleet() if words.keyword("as") else None
        has_goal = words.keyword("to", "join", "move to", "move")
        waypoints = read_more_places(words) if has_goal else ()
        fleet = words.fleet() if has_goal and not waypoints else None
        if words.keyword("as"):
            tag = words.fleet()
        if words.keyword("with"):
            more, squadrons = read_ships_and_squadrons(words, words.remainder())
            ships += more
        if not ships:
            raise Illegal("5H.31: a squadron moves only with ships. List those that carry it.")
        return cls(unit, ships, squadrons, waypoints, fleet, tag)

    def words(self) -> tuple[object, ...]:
        goal = self.fleet or " ".join(map(numbered, self.waypoints))
        squadrons = self.squadrons and f"with {comma_separated(self.squadrons)}"
        return "split", comma_separated(self.ships), squadrons, self.tag and f"as {self.tag}", goal and f"to {goal}"

    @property
    def slot(self) -> tuple[Pick, ...] | str:
        return self.tag or self.ships

    def same_subject(self, other: Order) -> bool:
        """The ships that stay behind may still be told to hold."""
        return self.unit == other.unit and isinstance(other, Split)

    @property
    def formed(self) -> str | None:
        """The tag that the detached ships were given when the order was tried, unless they joined another fleet."""
        return None if self.fleet else next((each.fleet for each in self.effects if isinstance(each, Detached)), None)

    @property
    def size(self) -> int:
        return sum(pick.count for pick in self.ships) + len(self.squadrons)

    def replaces_in_draft(self, earlier: Order) -> bool:
        """A split that names a new fleet also replaces a smaller one that would have formed it."""
        if self.tag and isinstance(earlier, Split) and self.same_subject(earlier):
            return self.tag == earlier.tag or (self.tag == earlier.formed and self.size > earlier.size)
        return self.replaces(earlier)

    def check_as_written(self, table: Table) -> None:
        free = unformed_tags(table, self.unit)
        if self.tag and self.tag not in free:
            raise Illegal(f"A new fleet takes one of the next tags, from **{free[0]}** to **{free[-1]}**.")

    def carry_out(self, turn: TurnContext) -> None:
        table, fleet = turn.table, turn.fleet(self.unit)
        turn.losing = self.losing
        ships = select(table, fleet.ships, self.ships, fleet.race, f"**{fleet.tag}**")
        if table.is_fixed(fleet):
            raise Illegal(f"**{fleet.tag}** cannot move.")
        if len(ships) == len(fleet.ships):
            raise Illegal(f"That is the whole of **{fleet.tag}**. Give it `move` or `join` instead.")
        tag = self.tag and claim_tag(table, fleet.race, self.tag)
        part = detach(turn, fleet, ships, self.squadrons, tag)
        # Ships that only change fleets within a hex never leave their squadron short of them.
        if not self.fleet or turn.fleet(self.fleet).at != fleet.at:
            destroy_surplus(turn)
        if self.fleet:
            go_and_join(turn, part, self.fleet)
        else:
            travel(turn, part, self.waypoints)
        destroy_surplus(turn)
        self.refuse_stranding(turn)

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        """Each drafted split with one more ship or squadron, and then a new split for each kind of ship."""
        table, fleet = menu.before_moving(menu.unit)
        if not fleet:
            return
        picks = dict.fromkeys(pick_of(table, piece, fleet.race) for piece in pieces(fleet.ships))
        splits = []
        for split in _forming_splits(menu):
            named = replace(split, tag=split.formed, anyway=False, losing=None, effects=())
            splits += [replace(named, ships=with_one(split.ships, pick)) for pick in picks]
            splits += [replace(named, squadrons=(*split.squadrons, each.tag)) for each in table.aboard(fleet)]
        new_tag = _tag_for_new_split(menu)
        splits += [cls(fleet.tag, (pick,), tag=new_tag) for pick in picks]
        if table.aboard(fleet):
            not_joining = [order for order in menu.draft if not (isinstance(order, Join) and order.unit == fleet.tag)]
            splits = [accepting_losses(menu.view, menu.stage, not_joining, split) for split in splits]
        yield from (Choice(split, JOIN_OR_SPLIT) for split in splits)

    @classmethod
    def last_choices(cls, menu: MenuContext) -> Iterator[Choice]:
        """A menu of moves for each fleet that the unit's splits form."""
        for split in _forming_splits(menu):
            table, part = menu.before_moving(split.formed or "")
            if part:
                yield from (Choice(order, f"Move {part.tag} to") for order in moves_for(table, part, menu.draft))


def _forming_splits(menu: MenuContext) -> list[Split]:
    """The unit's drafted splits that form a fleet, the latest first."""
    return [order for order in reversed(menu.own_lines) if isinstance(order, Split) and order.formed]


def _tag_for_new_split(menu: MenuContext) -> str | None:
    """The next free tag, so that the split replaces no other and keeps it if another goes. The first needs none."""
    now, then = menu.view.table, table_after(menu.view, menu.draft)
    taken = then.race_of(menu.unit).last_fleet_number - now.race_of(menu.unit).last_fleet_number
    free = unformed_tags(now, menu.unit)[taken:]
    return free[0] if taken and free else None
