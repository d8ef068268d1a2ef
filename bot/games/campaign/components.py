"""Ships, fleets, squadrons, races and worlds. Each is frozen, so that trying an order needs only a shallow copy."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

Rank = Literal["capital", "major", "minor"]
CraftKind = Literal["heavy", "pf"]


@dataclass(frozen=True, slots=True)
class Ship:
    id: int
    design: str  # a key of `Table.designs`
    race: str  # that built it
    pods: tuple[str, ...] = ()
    group: int = 0  # shared by the members of an unbreakable group
    crippled: bool = False
    captured: bool = False
    fighters: float = 0
    heavy: int = 0  # fighters, not factors
    pfs: int = 0
    lent: int = 0  # berths emptied into a squadron, which are not refilled free (5H.25)


@dataclass(frozen=True, slots=True)
class Fleet:
    tag: str
    name: str
    race: str
    at: int
    ships: tuple[Ship, ...]
    support: Literal["expedition", "adopted"] | None = None
    host: str | None = None  # the ally whose grid supports it
    began_in_supply: bool = True  # this turn
    wake: tuple[int, ...] = ()  # the hexes that it has left this turn
    moved: int = 0
    halted: bool = False  # it is pinned, or has reacted
    fought: bool = False
    parent: str | None = None


@dataclass(frozen=True, slots=True)
class Squadron:
    """A counter for casual heavy fighters, or for a casual PF flotilla."""

    tag: str
    race: str
    craft: CraftKind
    fleet: str | None = None
    strength: int = 0


@dataclass(frozen=True, slots=True)
class Race:
    name: str
    tag: str
    alliance: str
    capital: int
    ep: float
    shipyard: int
    designs: Mapping[str, str]  # each code that it may use, with its key
    built: int = 0  # this turn
    last_fleet_number: int = 0  # in the highest tag so far
    points: float = 0  # for what it has destroyed
    conceded: bool = False


@dataclass(frozen=True, slots=True)
class World:
    name: str
    at: int
    rank: Rank
    home: str
    owner: str
    income: float
    points: float


@dataclass(frozen=True, slots=True)
class Province:
    hexes: tuple[int, ...]
    home: str
    owner: str


@dataclass(frozen=True, slots=True)
class Casualty:
    ship: int
    race: str
    code: str
    destroyed: bool


@dataclass(frozen=True, slots=True)
class Combatant:
    """One alliance's part in one battle."""

    at: int
    alliance: str
    enemy: str
    lead: str  # the fleet that gives its orders
    force: tuple[int, ...] = ()
    squadrons: tuple[str, ...] = ()
    intensity: int = 2
    damage_to_take: int | None = None  # None until the round's dice are rolled
    carried: int = 0  # plus points or, below zero, minus points
    mauler: int = 0  # damage that it may direct at one for one
    wrecks: tuple[Ship, ...] = ()  # lost this round
    casualties: tuple[Casualty, ...] = ()  # in the whole battle
    downed: tuple[str, ...] = ()  # a squadron's tag for each of its craft shot down in the battle
    first_lead: str | None = None  # if another fleet has taken over from it
