"""`K1 move 0603 0704`: operational movement (CW-10)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.games.campaign.components import Fleet
from bot.games.campaign.hexes import distance, numbered
from bot.games.campaign.names import OrderWords
from bot.games.campaign.orders.base import CampaignOrder
from bot.games.campaign.orders.hold import Hold
from bot.games.campaign.orders.menu import MenuContext
from bot.games.campaign.orders.parsing import read_more_places
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.movement import hexes_left, open_ways, travel
from bot.games.campaign.state import Table


@dataclass(frozen=True, slots=True)
class Move(CampaignOrder):
    waypoints: tuple[int, ...]
    press_on: bool = False  # leave ships behind to hold an enemy that pins it
    kind = "move"
    verbs = ("move",)
    synonyms: ClassVar[Mapping[str, str]] = {"to": "move", "go": "move"}
    answers = ("movement",)

    @classmethod
    def read(cls, words: OrderWords, unit: str, verb: str) -> Order:
        words.keyword("to")
        waypoints = (words.place(), *read_more_places(words))
        return cls(unit, waypoints, press_on=bool(words.keyword("press on")))

    def words(self) -> tuple[object, ...]:
        return "move", *map(numbered, self.waypoints), "press on" if self.press_on else None

    def carry_out(self, turn: TurnContext) -> None:
        fleet = turn.fleet(self.unit)
        if set(self.waypoints) == {fleet.at}:
            raise Illegal(f"**{fleet.tag}** is at {numbered(fleet.at)} already. `{fleet.tag} hold` keeps it there.")
        travel(turn, fleet, self.waypoints, press_on=self.press_on)

    @classmethod
    def choices(cls, menu: MenuContext) -> Iterator[Choice]:
        table, fleet = menu.before_moving(menu.unit)
        if fleet:
            yield Choice(Hold(fleet.tag), "Move to")
            yield from (Choice(order, "Move to") for order in moves_for(table, fleet, menu.draft))


def moves_for(table: Table, fleet: Fleet, draft: Sequence[Order]) -> Iterator[Move]:
    """Moves to offer: to hexes with something in them, then the nearest, then a drafted move made longer."""
    drafted = next((order for order in draft if isinstance(order, Move) and order.unit == fleet.tag), None)
    alliance = table.alliance(fleet.race)
    reach = [at for at in open_ways(table, fleet, fleet.at, hexes_left(table, fleet)) if at != fleet.at]
    enemies, occupied = table.held_against(alliance), {each.at for each in table.fleets.values()}
    reach.sort(
        key=lambda at: (at not in enemies, at not in table.worlds, at not in occupied, distance(fleet.at, at), at)
    )
    if drafted:
        yield replace(drafted, press_on=not drafted.press_on, effects=())
    pinned = fleet.at in enemies  # then it may be able to leave only by pressing on
    for at in reach:
        yield Move(fleet.tag, (at,))
        if pinned:
            yield Move(fleet.tag, (at,), press_on=True)
    if drafted:
        onward = (at for at in reach if distance(drafted.waypoints[-1], at) == 1)
        yield from (Move(fleet.tag, (*drafted.waypoints, at), drafted.press_on) for at in onward)
