"""What the referee stores about a match, beside the game's own state. A change of shape needs a step in upgrades.py."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

MOST_HOURS = 720  # for a wait
MISSES_ALLOWED = 2  # deadlines in a row, after which a player is absent
RESUME = "resume"  # the proposal to go on with a restored game
Pace = Literal["live", "standard", "express"]
Count = Annotated[int, Field(ge=0, le=10**9)]
User = Annotated[int, Field(ge=0, lt=2**63)]
Argument = str | int | float | None  # of a proposal
Lines = dict[str, dict[str, list[str]]]  # order lines, by side and then stage


class Seat(BaseModel):
    """One player's place on a side. A side's first seat commands whatever is not assigned to another."""

    id: Count
    side: str
    user: User | None = None
    computer: bool = False
    pace: Pace | None = None  # None follows the game's
    units: list[str] = []
    misses: Count = 0  # deadlines missed in a row
    offered: bool = False  # the GM has been asked about those misses
    hours_on_joining: float = 0  # the clock that its player accepted by taking it

    @property
    def is_empty(self) -> bool:
        return not (self.user or self.computer)

    @property
    def is_absent(self) -> bool:
        return self.misses >= MISSES_ALLOWED

    @property
    def holder(self) -> str:
        if self.computer:
            return "the computer"
        return f"<@{self.user}>" if self.user else "an empty seat"


class Suggestions(BaseModel):
    """What doctrine has suggested to one side for one stage, in the open wait."""

    lines: list[str] = []
    # The units whose suggestions still stand, each with the written lines beside which they were made.
    units: dict[str, list[str]] = {}
    places: list[str] = []  # the unit of each line as it was first suggested, so that one made again goes back there


class Drafts(BaseModel):
    """Every side's order lines for this turn."""

    lines: Lines = {}  # those that players wrote
    accepted: Lines = {}  # suggestions that were shown, and will run as shown
    suggested: dict[str, dict[str, Suggestions]] = {}  # by side and stage
    followed: Lines = {}  # the written lines that have run, or have had their notice
    plan_order: dict[str, list[str]] = {}  # by side: the units whose place in its battle plan is fixed


class Wait(BaseModel):
    """Who is being waited for, and what this turn's earlier waits have settled. Only play/waits.py changes it."""

    asked: list[int] = []  # seats, as are the other lists of numbers
    ready: list[int] = []
    edited: list[int] = []
    stop: str | None = None  # the one being held now
    stops_held: list[str] = []
    count: Count = 0  # of this turn's waits
    asked_this_turn: list[int] = []
    broken_plans: list[str] = []  # sides whose break has gone off
    ask_next: list[int] = []  # live seats that are asked at their next activation, whatever they have written
    round_by_round: list[int] = []  # seats that are asked at each step of each round
    replay_live: bool = False  # the GM has had this turn played again, at live pace
    computer_sides: list[str] = []  # those for which the computer has a choice to make, while people make theirs
    computer_lines: dict[str, list[str]] = {}  # what it has handed in, by side
    computer_alone: bool = False  # nobody was asked, and the computer closes this wait


class Notice(BaseModel):
    """Something that heads the panel of whoever commands a unit, until they have answered a wait."""

    side: str
    unit: str
    line: str  # the order line that it is about, if any
    text: str  # markdown, which follows the line


class TurnState(BaseModel):
    """The referee's part of one turn. It starts afresh with the next, and goes back with a rewind."""

    drafts: Drafts = Field(default_factory=Drafts)
    wait: Wait = Field(default_factory=Wait)
    notices: list[Notice] = []  # these are carried into the next turn
    dice_hash: str = ""  # of the secret that the turn's rolls have used


class Proposal(BaseModel):
    """An action that waits for one of its deciders to say yes. It lapses when its wait closes."""

    id: Count = 0
    action: str
    asker: User
    wish: str = ""  # what is asked for, to follow the words "asks to"
    arguments: dict[str, Argument]
    deciders: list[User]
    wait: Count
    agreed_by: User | None = None


class MatchInfo(BaseModel):
    """A match's GM, seats, pace, clock and doctrine."""

    gm: int
    about: str = Field(default="", max_length=200)  # the scenario's own line, which may give the mission
    phase: Literal["lobby", "playing", "over"] = "lobby"
    seats: list[Seat]
    seats_added: Count = 0  # so that no id comes round again
    sides_played: dict[int, str] = {}  # who has seen which side's secrets
    gm_side: str | None = None  # that of the last GM to have played
    absent_sides: list[str] = []  # those whose players were all absent, as of the last action
    fleet_owners: dict[str, list[User]] = {}  # by side: who may change the ships that have been brought for it
    pace: Pace = "standard"
    hours: Annotated[float, Field(gt=0, le=MOST_HOURS)] | None = 24
    paused: Annotated[float, Field(ge=0, le=10**9)] | None = None  # the seconds that were left on the clock
    doctrine: dict[str, dict[str, dict[str, str]]] = {}  # by side, unit and topic
    wait_number: Count = 0  # only ever rises, so that an old button can be told from a new one
    last_turn_undone: Count = 0  # the waits up to the end of this turn are being played again
    house_rolls: Count = 0
    restored_at_wait: Count = 0  # the waits before this one came out of a file
    restore_deciders: list[User] = []  # the GM's opponents in a restored game, until one of them agrees to it
    lineage: str = Field(default="", pattern="^[0-9a-f]{0,64}$")  # shared by a game, its backups and their restores
    set_aside: dict[int, Lines] = {}  # lines that a rewind has kept, by turn
    proposals: list[Proposal] = []
    proposals_made: Count = 0  # so that no id comes round again
    turn_state: TurnState = Field(default_factory=TurnState)

    @property
    def held_for(self) -> list[int]:
        """The players for whose yes a restored game is standing still."""
        if self.phase != "playing":
            return []
        return [user for user in self.restore_deciders if any(seat.user == user for seat in self.seats)]
