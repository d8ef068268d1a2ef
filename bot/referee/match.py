"""One game in one channel: the game's own state, and the referee's desk beside it."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from bot.core.dice import commitment
from bot.core.errors import Refusal
from bot.core.game import AnyGame, Standing
from bot.core.memo import Memo
from bot.core.orders import Order, Stage
from bot.core.text import escape, tidy

FORMAT = 1
MOST_HOURS = 720  # for a wait
Pace = Literal["live", "standard", "express"]
Count = Annotated[int, Field(ge=0, le=10**9)]
User = Annotated[int, Field(ge=0, lt=2**63)]


class Seat(BaseModel):
    """A side's first seat is its captain, and commands whatever is not assigned to another."""

    id: Count
    side: str
    user: User | None = None
    computer: bool = False
    pace: Pace | None = None  # None follows the game's
    units: list[str] = []
    misses: Count = 0  # deadlines missed in a row
    offered: bool = False  # the GM has been asked about those misses

    @property
    def is_empty(self) -> bool:
        return not (self.user or self.computer)

    @property
    def holder(self) -> str:
        return "the computer" if self.computer else f"<@{self.user}>" if self.user else "an empty seat"


class Notice(BaseModel):
    """Something that heads the panel of whoever commands a unit, until they have answered a wait."""

    side: str
    unit: str
    line: str  # the order line that it is about, if any
    text: str  # markdown, which follows the line


class Papers(BaseModel):
    """This turn's lines, and who is being waited for. They end with the turn, and go back with a rewind."""

    lines: dict[str, dict[str, list[str]]] = {}  # by side, then stage: drafts and plans alike
    accepted: dict[str, dict[str, list[str]]] = {}  # likewise: suggestions that were shown and handed in
    followed: dict[str, dict[str, list[str]]] = {}  # likewise: the lines that have run, or have had their notice
    plan_order: dict[str, list[str]] = {}  # by side: the units whose place in its battle plan is fixed
    notices: list[Notice] = []  # these outlast the turn
    stops_held: list[str] = []
    stop: str | None = None  # the one being held now
    broken: list[str] = []  # sides whose break has gone off
    ask_next: list[int] = []  # live seats that are asked at their next activation, whatever they have written
    round_by_round: list[int] = []  # seats that are asked at each step of each round
    asked: list[int] = []
    ready: list[int] = []
    edited: list[int] = []
    waits: Count = 0
    called: list[int] = []  # the seats asked at any time this turn
    dice: str = ""  # the hash of the secret that its rolls have used
    replay: bool = False  # the GM has had this turn played again, at live pace


class Proposal(BaseModel):
    """An action that waits for one of its deciders to say yes. It lapses when its wait closes."""

    id: Count = 0
    action: str
    asker: User
    arguments: dict[str, str | int | None]
    deciders: list[User]
    wait: Count
    agreed_by: User | None = None


class Desk(BaseModel):
    format: int = FORMAT
    gm: int
    about: str = Field(default="", max_length=200)  # the scenario's own line, which may give the mission
    phase: Literal["lobby", "playing", "over"] = "lobby"
    seats: list[Seat]
    seats_added: Count = 0  # so that no id comes round again
    sides_played: dict[int, str] = {}  # who has seen which side's secrets
    gm_side: str | None = None  # that of the last GM to have played
    pace: Pace = "standard"
    hours: Annotated[float, Field(gt=0, le=MOST_HOURS)] | None = 24
    paused: Annotated[float, Field(ge=0, le=10**9)] | None = None  # the seconds that were left on the clock
    doctrine: dict[str, dict[str, dict[str, str]]] = {}
    wait: Count = 0  # only ever rises, so that an old button can be told from a new one
    house_rolls: Count = 0
    restored: Count = 0  # the waits before this one came out of a file
    restore_deciders: list[User] = []  # a restored game stands still until one of them says yes
    lineage: str = Field(default="", pattern="^[0-9a-f]{0,64}$")  # shared by a game, its backups and their restores
    set_aside: dict[int, dict[str, dict[str, list[str]]]] = {}  # lines that a rewind has kept, by turn, side and stage
    proposals: list[Proposal] = []
    proposals_made: Count = 0  # so that no id comes round again
    papers: Papers = Papers()


class Outlook(Memo):
    """One side's view, with the work that has been done from it and from that side's own lines."""

    def __init__(self, view: Any) -> None:
        super().__init__()
        self.view = view


@dataclass(slots=True)
class Match:
    """Never changed once committed: an action works on a copy."""

    id: int
    guild: int
    channel: int
    game: AnyGame
    desk: Desk
    state: Any
    secrets: dict[int, str] = field(default_factory=dict)  # dice secrets not yet revealed, by turn
    deadline: float | None = None
    settled: Any = field(default=None, compare=False, repr=False)  # the last state to be committed
    outlooks: dict[str, Outlook] = field(default_factory=dict, compare=False, repr=False)  # on that state, by side
    _read: dict[str, Order] = field(default_factory=dict, init=False)

    @property
    def standing(self) -> Standing:
        return self.game.standing(self.state)

    def view(self, side: str | None = None) -> Any:
        return self.game.view(self.state, side)

    def settle(self) -> None:
        """The state is committed, and so will never change. Work done from it lasts until another takes its place."""
        if self.settled is not self.state:
            self.settled, self.outlooks = self.state, {}

    def outlook(self, side: str) -> Outlook:
        fresh = Outlook(self.view(side))
        return self.outlooks.setdefault(side, fresh) if self.settled is self.state else fresh

    def read(self, line: str) -> Order:
        """A stored line. Each is read many times over, and always means the same."""
        if line not in self._read:
            self._read[line] = self.game.read(self.view(), line)
        return self._read[line]

    def dice_hash(self, turn: int) -> str | None:
        """Of the turn's secret, if that is still in use."""
        return commitment(self.secrets[turn]) if turn in self.secrets else None

    def pace_of(self, seat: Seat) -> Pace:
        return "live" if self.desk.papers.replay or self.is_round_by_round(seat) else seat.pace or self.desk.pace

    def is_round_by_round(self, seat: Seat) -> bool:
        return seat.id in self.desk.papers.round_by_round and self.standing.stage.repeats

    def seats_of(self, user: int) -> list[Seat]:
        return [seat for seat in self.desk.seats if seat.user == user]

    def team(self, side: str) -> list[Seat]:
        return [seat for seat in self.desk.seats if seat.side == side]

    def commander(self, side: str, tag: str) -> Seat:
        team = self.team(side)
        if len(team) > 1 and tag:
            owners = [tag]
            with suppress(Refusal):  # a stored line may name a unit that no longer exists
                owners += self.game.unit(self.view(), tag).belongs_to
            for each in owners:
                if seat := next((seat for seat in team if each in seat.units), None):
                    return seat
        return team[0]

    @property
    def awaited(self) -> list[Seat]:
        papers = self.desk.papers
        owing = [seat for seat in self.desk.seats if seat.id in papers.asked and seat.id not in papers.ready]
        return owing if self.desk.phase == "playing" else []

    @property
    def awaited_users(self) -> set[int]:
        return {seat.user for seat in self.awaited if seat.user}

    @property
    def has_deadlines(self) -> bool:
        desk = self.desk
        return desk.phase == "playing" and bool(desk.hours) and desk.paused is None and not desk.restore_deciders

    def is_ready(self, seat: Seat) -> bool:
        return seat.id in self.desk.papers.asked and seat.id in self.desk.papers.ready

    @property
    def stages_left(self) -> list[Stage]:
        """The current stage, and the rest of the turn. The earlier stages of a repeating round come again."""
        stages, now = list(self.game.stages), self.standing.stage
        earlier, rest = stages[: stages.index(now)], stages[stages.index(now) :]
        if not now.repeats:
            return rest
        return [stage for stage in (*rest, *earlier) if stage.repeats] + [stage for stage in rest if not stage.repeats]

    def asked_about(self, seat: Seat) -> list[Stage]:
        """The stages that this seat's Ready covers."""
        papers = self.desk.papers
        if seat.id not in papers.asked:
            return []
        now, *later = self.stages_left
        if self.pace_of(seat) == "live":
            return [now]
        stop = now.stop if now.repeats or now.each_time else papers.stop
        return [now, *(stage for stage in later if stage.stop == stop)]

    def side_named(self, typed: str) -> str:
        sides = self.standing.sides
        for side in sides:
            if tidy(side).casefold() == tidy(typed).strip().casefold():
                return side
        raise Refusal(f"There is no such side. The sides are {', '.join(map(escape, sides))}.")

    def require_gm(self, user: int) -> None:
        if user != self.desk.gm:
            raise Refusal(f"Only this game's GM, <@{self.desk.gm}>, can do that.")

    def require_open(self) -> None:
        if self.desk.phase == "over":
            raise Refusal("This game is over. `/game export` saves it, and `/game new` opens another.")

    def require_playing(self) -> None:
        self.require_open()
        if self.desk.phase == "lobby":
            raise Refusal("The game has not started. Take a side with `/game join`; then the GM runs `/game start`.")

    def require_seats(self, user: int) -> list[Seat]:
        if seats := self.seats_of(user):
            return seats
        raise Refusal("You have no seat in this game. `/game join` takes one; `/status` and `/map` are for everybody.")
