"""What can happen in a campaign. Ships are given as lists, the way that players write them."""

from dataclasses import dataclass

from bot.core.dice import Roll
from bot.core.events import Event
from bot.games.campaign.components import Casualty, CraftKind


@dataclass(frozen=True, slots=True)
class Earned(Event):
    race: str
    income: float
    sources: tuple[tuple[str, float], ...]
    treasury: float


@dataclass(frozen=True, slots=True)
class Spent(Event):
    """Every payment is one of these."""

    race: str
    cost: float
    left: float


@dataclass(frozen=True, slots=True)
class Built(Spent):
    ships: str
    fleet: str


@dataclass(frozen=True, slots=True)
class Repaired(Spent):
    ships: str
    fleet: str


@dataclass(frozen=True, slots=True)
class Bought(Spent):
    unit: str
    craft: CraftKind
    number: int


@dataclass(frozen=True, slots=True)
class Supported(Spent):
    fleet: str
    how: str
    host: str | None


@dataclass(frozen=True, slots=True)
class SupportEnded(Event):
    fleet: str
    unpaid: bool


@dataclass(frozen=True, slots=True)
class CutOff(Event):
    fleet: str
    squadrons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Assigned(Event):
    squadron: str
    fleet: str | None


@dataclass(frozen=True, slots=True)
class Transferred(Event):
    number: int
    giver: str
    taker: str


@dataclass(frozen=True, slots=True)
class Stranded(Event):
    race: str
    squadron: str
    craft: CraftKind
    number: int
    capacity: int


@dataclass(frozen=True, slots=True)
class Detached(Event):
    parent: str
    fleet: str
    ships: str
    squadrons: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Moved(Event):
    fleet: str
    start: int
    path: tuple[int, ...]
    how: str  # move, reaction, retreat or retrograde
    pinned: bool = False  # short of its goal
    meets: tuple[str, ...] = ()
    supplied: bool = True


@dataclass(frozen=True, slots=True)
class Joined(Event):
    fleet: str
    into: str
    ships: str


@dataclass(frozen=True, slots=True)
class BattleBegan(Event):
    at: int
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Mustered(Event):
    lead: str
    ships: str
    squadrons: tuple[tuple[str, int], ...]
    compot: int
    slots: int
    rating: int


@dataclass(frozen=True, slots=True)
class Fire:
    alliance: str
    force: Mustered
    intensity: int
    roll: Roll
    percent: float
    damage: int
    carried: int  # the enemy's plus or minus points


@dataclass(frozen=True, slots=True)
class RoundFought(Event):
    at: int
    round: int
    fire: tuple[Fire, ...]


@dataclass(frozen=True, slots=True)
class Lost(Event):
    at: int
    lead: str
    by: str  # the enemy's lead fleet
    directed: bool
    damage: int
    casualties: tuple[Casualty, ...]
    craft: tuple[tuple[str, int], ...]  # `fighters`, `pfs` or a squadron's tag, and how many
    carried: int


@dataclass(frozen=True, slots=True)
class Captured(Event):
    fleet: str
    ship: str
    roll: Roll


@dataclass(frozen=True, slots=True)
class BattleEnded(Event):
    at: int
    holder: str | None
    rounds: int
    casualties: tuple[Casualty, ...]
    downed: tuple[str, ...] = ()  # a squadron's tag for each of its craft


@dataclass(frozen=True, slots=True)
class WorldTaken(Event):
    at: int
    race: str


@dataclass(frozen=True, slots=True)
class ProvinceTaken(Event):
    hexes: tuple[int, ...]
    race: str


@dataclass(frozen=True, slots=True)
class Conceded(Event):
    race: str


@dataclass(frozen=True, slots=True)
class WarEnded(Event):
    winner: str | None
    scores: tuple[tuple[str, float], ...]
