"""What a game gives the referee: a few small parts, one for each job.

`Setup`, `Rules` and `Editing` work on the whole state. `Orders`, `Display` and the pilots work on a view, so all that
a player, a spectator or the computer is given has passed through `Game.known_to`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib.resources.abc import Traversable
from typing import Any, Protocol

from pydantic import BaseModel

from bot.core.dice import Dice
from bot.core.events import Event, EventText, LoggedEvent
from bot.core.fleets import Fleets
from bot.core.odds_table import OddsTable
from bot.core.options import Setting
from bot.core.orders import Choice, Decision, Doctrine, Order, Stage, Topic
from bot.core.pictures import Map, Sheet
from bot.core.stored import Upgrades
from bot.core.viewers import Viewer

EventJson = Mapping[str, Any]  # a public event, as an export gives it
BEST = 3  # units that a side's result names


@dataclass(frozen=True, slots=True)
class GameStatus:
    """Where a game has got to."""

    name: str
    sides: Sequence[str]
    turn: int
    last_turn: int
    stage: Stage
    over: bool
    winner: str | None
    alliances: Mapping[str, Sequence[str]] = field(default_factory=dict)  # with their sides, if they win as one
    mover: str = ""  # whose turn it is, if turns are not shared
    round: int = 0  # if the stage is one of a round that repeats
    hides_rolls: bool = False  # if so, no dice secret is posted until the end, since it would give them away

    def allied(self, side: str, other: str) -> bool:
        return side == other or any(side in sides and other in sides for sides in self.alliances.values())


@dataclass(frozen=True, slots=True)
class Unit:
    """A piece, as the referee lists it."""

    tag: str
    name: str
    side: str
    belongs_to: tuple[str, ...] = ()  # whoever commands one of these commands it, unless it is assigned itself


@dataclass(frozen=True, slots=True)
class Player:
    """Whoever holds one seat."""

    side: str
    units: Sequence[str]
    computer: bool = False


@dataclass(frozen=True, slots=True)
class SideResult:
    """How one side has fared, for the report of a game. Each string is markdown."""

    side: str
    score: str
    losses: Sequence[str]
    best: Sequence[str]  # its best units, each with what it did


@dataclass(frozen=True, slots=True)
class Question[View]:
    """What a pilot is asked: some units' decisions at one stage, beside the lines already written."""

    view: View
    stage: str
    units: Sequence[str]
    written: Sequence[Order]
    doctrine: Doctrine
    later: Sequence[Order] = ()  # the side's lines for later stages, which a suggestion must leave possible


type Pilot[View] = Callable[[Question[View]], Iterator[Order]]


class Setup[State](Protocol):
    """Making the opening position."""

    def load(self, data: Mapping[str, Any]) -> tuple[State, list[str]]:
        """Read a scenario file. Returns the opening position, and anything about the file that the GM should know."""

    def settings(self, state: State) -> list[Setting]:
        """The options that the GM may set, with their values."""

    def configure(self, state: State, name: str, value: str, /) -> Setting:
        """Set an option before the start, or refuse."""

    def start(self, state: State, players: Sequence[Player]) -> list[str]:
        """Apply any rule that depends on who commands what, as play begins. Returns what the channel should know."""
        return []


class Rules[State](Protocol):
    """Playing the game, a stage at a time."""

    def status(self, state: State) -> GameStatus:
        """Where the game has got to. All of it is public."""

    def decisions(self, state: State, /) -> list[Decision]:
        """What must be answered before the current stage can close."""

    def resolve(self, state: State, orders: Sequence[Order], dice: Dice, /) -> list[LoggedEvent]:
        """Close the current stage with orders that `Orders.add_order` has passed, and play on to the next."""

    def concede(self, state: State, side: str) -> list[LoggedEvent]:
        """Take a side out of the game, or refuse."""


class Orders[View](Protocol):
    """Reading, checking and offering one side's orders."""

    def read(self, view: View, line: str) -> Order:
        """Read a line, refusing what could never be legal."""

    def add_order(self, view: View, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
        """One side's draft with the order in it, or a refusal. Legality is decided here alone.

        The order goes last or, where the sequence matters, in the place of the line that it replaces.
        """

    def choices(self, view: View, stage: str, unit: str, draft: Sequence[Order]) -> Iterable[Choice]:
        """The orders worth offering to a unit, in menus and autocomplete."""

    def describe_order(self, view: View, order: Order) -> str:
        """In a few words, what an order that `add_order` has passed would do."""

    def preview(self, view: View, stage: str, orders: Iterable[Order]) -> View:
        """How things would look at a later stage, going by one's own orders and no dice."""

    def decisions_at(self, view: View, stage: str) -> list[Decision]:
        """What the viewer would be asked at a stage, as things look."""

    def dependants(self, view: View, stage: str, unit: str, orders: Sequence[Order]) -> Iterable[str] | None:
        """The units whose suggestions should be made again when this unit's lines change, or None for all.

        `orders` are the stage's written and suggested lines, with the new one. Those that name the unit or one of its
        targets are made again anyway, as is any that becomes illegal. The view is of the game as it stands.
        """
        return None

    def formed(self, view: View, orders: Sequence[Order]) -> list[str]:
        """The tags of the units that these orders, which `add_order` has passed, bring into being."""
        return []

    def warnings(self, view: View, stage: str, draft: Sequence[Order]) -> list[str]:
        """What the viewer should know before handing in this draft, for the panel."""
        return []

    def triggers_break(self, view: View, condition: str, event: Event) -> bool:
        """Whether an event sets off the viewer's break. Only a game whose stages have `breaks` is asked."""
        return False


class Display[View](Protocol):
    """Showing the game in words, pictures and JSON."""

    def units(self, view: View) -> list[Unit]:
        """Every unit that the viewer knows of, on the table or not."""

    def unit(self, view: View, name: str) -> Unit:
        """Find a unit by its tag or name, or refuse."""

    def describe(self, view: View, unit: str, /) -> tuple[list[str], Sheet | None]:
        """A unit in words, with its damage sheet if it has one."""

    def map(self, view: View) -> Map:
        """The map as it stands."""

    def scene(self, view: View, orders: Sequence[Order] = (), focus: str | None = None) -> Map:
        """The map, with a preview of the viewer's orders and of what one unit can reach."""

    def narrate(self, view: View, event: Event) -> EventText:
        """An event in words, for the log."""

    def summary(self, view: View) -> list[str]:
        """A line on each side's fortunes, for the board."""

    def results(self, view: View, events: Sequence[EventJson]) -> list[SideResult]:
        """Each side's score, losses and best units, for the report."""

    def export(self, view: View) -> dict[str, Any]:
        """The position, with at least `units`."""


class Editing[State, View](Protocol):
    """The GM's changes to a game in play."""

    def apply(self, state: State, line: str, file: bytes | None, /) -> list[str]:
        """Carry out one line of a GM's edit, or refuse. Says what changed, and leaves the stage fit to be closed."""

    def examples(self, view: View) -> Mapping[str, str]:
        """An example of each kind of edit that suits this position, with its meaning."""


@dataclass(kw_only=True, eq=False)
class Game[State: BaseModel, View]:
    """One game that Airboss can referee."""

    id: str
    title: str
    folder: Traversable  # holds guide.md, rulebook.md and scenarios/
    state_type: type[State]
    stages: Sequence[Stage]  # in the order of play
    topics: Sequence[Topic]
    # The state with all that a viewer may not know taken out. It may share the rest, so it is not to be changed.
    known_to: Callable[[State, Viewer], State]
    view_of: Callable[[State, Viewer], View]  # arranges what `known_to` has left
    setup: Setup[State]
    rules: Rules[State]
    orders: Orders[View]
    display: Display[View]
    editing: Editing[State, View]
    odds_table: OddsTable  # for /odds
    pilots: Mapping[str, Pilot[View]]  # at least "doctrine", which drafts for people, and "computer"
    fleets: Fleets[State] | None = None  # if players can bring their own
    upgrades: Upgrades = field(default_factory=dict)  # for its stored state, which `referee/upgrades.py` runs

    def view(self, state: State, viewer: Viewer) -> View:
        """All that a viewer may know. Nothing else can be reached from it."""
        return self.view_of(self.known_to(state, viewer), viewer)

    @cached_property
    def guide(self) -> str:
        """The order language, for /help."""
        return (self.folder / "guide.md").read_text(encoding="utf-8")

    @cached_property
    def rulebook(self) -> str:
        """The rules page, for /rule. `core/rulebook.py` gives its form."""
        return (self.folder / "rulebook.md").read_text(encoding="utf-8")

    @property
    def scenarios(self) -> Traversable:
        """A folder of TOML files."""
        return self.folder / "scenarios"


AnyGame = Game[Any, Any]
