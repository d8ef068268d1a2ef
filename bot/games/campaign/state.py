"""A campaign: the table that everyone sees, and each race's sealed reaction orders."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from pydantic import BaseModel

from bot.core.cache import Cache
from bot.core.events import Event
from bot.games.campaign.components import Combatant, CraftKind, Fleet, Province, Race, Ship, Squadron, World
from bot.games.campaign.counters import Design, Factors
from bot.games.campaign.hexes import Size
from bot.games.campaign.options import Options
from bot.games.campaign.parameters import Combat, Economy, Victory

Reaction = Literal["stronger", "always", "never"]


class Table(BaseModel):
    name: str
    last_turn: int
    size: Size
    options: Options
    economy: Economy
    combat: Combat
    victory: Victory
    designs: dict[str, Design]
    groups: dict[str, str]  # named unbreakable groups
    races: dict[str, Race]
    worlds: dict[int, World]
    provinces: list[Province]
    fleets: dict[str, Fleet] = {}
    squadrons: dict[str, Squadron] = {}
    combatants: dict[str, Combatant] = {}  # by lead fleet
    last_ship_id: int = 0
    turn: int = 1
    round: int = 0
    stage: str = "income"
    over: bool = False
    winner: str | None = None

    @cached_property
    def cache(self) -> Cache:
        """Supply grids, fleets' ComPot and battles' forces, which are asked for often. Working copies share it."""
        return Cache()

    def working_copy(self) -> Table:
        """A copy on which an order can be tried."""
        changing = {name: getattr(self, name).copy() for name in _CHANGED_BY_ORDERS}
        return self.model_copy(update={**changing, "cache": self.cache})

    def take_from(self, copy: Table) -> None:
        """Adopt the changes that an order made to a working copy."""
        for name in (*_CHANGED_BY_ORDERS, "last_ship_id"):
            setattr(self, name, getattr(copy, name))

    @property
    def alliances(self) -> list[str]:
        return list({race.alliance: None for race in self.races.values()})

    @property
    def mover(self) -> str:
        """The alliance whose turn it is."""
        alliances = self.alliances
        return alliances[(self.turn - 1) % len(alliances)]

    def alliance(self, race: str) -> str:
        return self.races[race].alliance

    def race_of(self, tag: str) -> Race:
        """The race whose letter starts this tag, even for a fleet that is gone."""
        return next(race for race in self.races.values() if race.tag == tag[0])

    def members(self, alliance: str) -> list[Race]:
        return [race for race in self.races.values() if race.alliance == alliance and not race.conceded]

    def fleets_of(self, race: str) -> list[Fleet]:
        return [fleet for fleet in self.fleets.values() if fleet.race == race]

    def friends(self, alliance: str, at: int | None = None) -> list[Fleet]:
        """The alliance's fleets, in one hex or everywhere."""
        races = self.races
        return [each for each in self._fleets_in(at) if races[each.race].alliance == alliance]

    def enemies(self, alliance: str, at: int | None = None) -> list[Fleet]:
        """Every other alliance's fleets, in one hex or everywhere."""
        races = self.races
        return [each for each in self._fleets_in(at) if races[each.race].alliance != alliance]

    def _fleets_in(self, at: int | None) -> Iterable[Fleet]:
        return self.fleets.values() if at is None else [each for each in self.fleets.values() if each.at == at]

    def held_against(self, alliance: str) -> frozenset[int]:
        """The hexes that have an enemy's fleet in them."""
        return frozenset([each.at for each in self.enemies(alliance)])

    def aboard(self, fleet: Fleet, craft: CraftKind | None = None) -> list[Squadron]:
        """The squadrons and flotillas that are assigned to a fleet."""
        tag = fleet.tag
        return [each for each in self.squadrons.values() if each.fleet == tag and craft in (None, each.craft)]

    def design(self, ship: Ship) -> Design:
        return self.designs[ship.design]

    def factors(self, ship: Ship, *, flipped: bool = False) -> Factors:
        """The factors of the ship's side that is up, or else of the other, with its pods."""
        designs = self.designs
        if ship.crippled == flipped:
            total = designs[ship.design].front
            for pod in ship.pods:
                total += designs[pod].front
        else:
            total = designs[ship.design].back or Factors()
            for pod in ship.pods:
                total += designs[pod].back or Factors()
        return total

    def is_fixed(self, fleet: Fleet) -> bool:
        """Whether it is of bases or defence units, which never share a tag with ships that move."""
        return not self.designs[fleet.ships[0].design].speed

    def put(self, fleet: Fleet) -> Fleet:
        """Add or replace a fleet. One with no ships leaves the table."""
        if fleet.ships:
            self.fleets[fleet.tag] = fleet
        else:
            self.fleets.pop(fleet.tag, None)
        return fleet

    def update_ships(self, tag: str, ships: Iterable[Ship]) -> Fleet:
        """Put these in place of the fleet's ships that have their ids."""
        fleet, changed = self.fleets[tag], {ship.id: ship for ship in ships}
        return self.put(replace(fleet, ships=tuple(changed.get(ship.id, ship) for ship in fleet.ships)))


_CHANGED_BY_ORDERS = ("races", "fleets", "squadrons", "combatants")


class CampaignState(BaseModel):
    table: Table
    reactions: dict[str, dict[str, Reaction]] = {}  # standing orders, by race and fleet


@dataclass(frozen=True, slots=True)
class View:
    table: Table
    side: str | None
    reactions: Mapping[str, Reaction]
    # A draft is checked a line at a time, so each start of it is kept.
    tried: dict[tuple[object, ...], TriedDraft] = field(default_factory=dict, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class TriedDraft:
    table: Table  # after the last line
    effects: tuple[Event, ...] | None  # of that line, if it is known to work
