"""A match: one playing of a game, with its state, its seats and what the referee knows of it."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bot.core.dice import commitment
from bot.core.errors import Refusal
from bot.core.game import AnyGame, GameStatus, Unit
from bot.core.orders import Order, Stage
from bot.core.text import escape, tidy
from bot.core.viewers import PUBLIC, Viewer
from bot.referee.match_info import Drafts, MatchInfo, Pace, Seat, Wait
from bot.referee.view_cache import ViewCache


@dataclass(slots=True)
class Match:
    """One playing of a game. It is never changed once committed: an action works on a copy."""

    id: int
    guild: int
    channel: int
    game: AnyGame
    info: MatchInfo
    state: Any
    secrets: dict[int, str] = field(default_factory=dict)  # dice secrets not yet revealed, by turn
    deadline: float | None = None
    parent: int | None = None  # the match of which this one is a part
    settled: Any = field(default=None, compare=False, repr=False)  # the last state to be committed
    view_caches: dict[Viewer, ViewCache] = field(default_factory=dict, compare=False, repr=False)  # on that state
    _read: dict[tuple[str, str], Order] = field(default_factory=dict, init=False)  # by side and line

    @property
    def family(self) -> int:
        """The id that a match shares with its children."""
        return self.parent or self.id

    @property
    def drafts(self) -> Drafts:
        return self.info.turn_state.drafts

    @property
    def wait(self) -> Wait:
        return self.info.turn_state.wait

    @property
    def status(self) -> GameStatus:
        return self.game.rules.status(self.state)

    def viewer(self, user: int) -> Viewer:
        """A person knows what their sides know. A GM with no seat knows no more than a spectator."""
        return {seat.side for seat in self.seats_of(user)}

    def view(self, viewer: Viewer) -> Any:
        return self.view_cache(viewer).view

    def public_view(self) -> Any:
        """The view for the channel, and for records that anyone may read."""
        return self.view(PUBLIC)

    def full_view(self) -> Any:
        """All that any side knows. It is for the referee's own checks, and is never shown."""
        return self.view(set(self.status.sides))

    def known_to(self, viewer: Viewer) -> Any:
        """The state, without what the viewer may not know."""
        return self.game.known_to(self.state, viewer)

    def units_of(self, side: str) -> list[Unit]:
        """A side's units, as the side itself knows them."""
        return [unit for unit in self.game.display.units(self.view({side})) if unit.side == side]

    def settle(self) -> None:
        """Mark the state as committed. It will never change, so work done from it is cached until the next one."""
        self._read = {}
        if self.settled is not self.state:
            self.settled, self.view_caches = self.state, {}

    def view_cache(self, viewer: Viewer) -> ViewCache:
        caches = self.view_caches if self.settled is self.state else {}
        key = frozenset(viewer)
        return caches.get(key) or caches.setdefault(key, ViewCache(self.game.view(self.state, key)))

    def read(self, side: str, line: str) -> Order:
        """One of a side's stored lines. Each is read many times over, and always means the same."""
        order = self._read.get((side, line))
        if order is None:
            cache = self.view_cache({side})
            reader = partial(self.game.orders.read, cache.view)
            order = self._read[side, line] = cache.memoized("read", reader)(line)
        return order

    def dice_hash(self, turn: int) -> str | None:
        """The hash of the turn's secret, if that is still in use."""
        return commitment(self.secrets[turn]) if turn in self.secrets else None

    def pace_of(self, seat: Seat) -> Pace:
        if self.wait.replay_live or self.is_round_by_round(seat):
            return "live"
        return seat.pace or self.info.pace

    def is_round_by_round(self, seat: Seat) -> bool:
        return seat.id in self.wait.round_by_round and self.status.stage.repeats

    def seats_of(self, user: int) -> list[Seat]:
        return [seat for seat in self.info.seats if seat.user == user]

    def team(self, side: str) -> list[Seat]:
        return [seat for seat in self.info.seats if seat.side == side]

    def commander(self, side: str, tag: str) -> Seat:
        """The seat that was assigned the unit or what it belongs to, or else the side's first."""
        team = self.team(side)
        if len(team) > 1 and tag:
            owners = [tag]
            with suppress(Refusal):  # a stored line may name a unit that no longer exists
                owners += self.game.display.unit(self.view({side}), tag).belongs_to
            for each in owners:
                if seat := next((seat for seat in team if each in seat.units), None):
                    return seat
        return team[0]

    @property
    def awaited(self) -> list[Seat]:
        """The seats that have been asked, and are not yet ready."""
        if self.info.phase != "playing":
            return []
        return [seat for seat in self.info.seats if seat.id in self.wait.asked and seat.id not in self.wait.ready]

    @property
    def awaited_users(self) -> set[int]:
        return {seat.user for seat in self.awaited if seat.user}

    @property
    def has_deadlines(self) -> bool:
        info = self.info
        is_stopped = info.paused is not None or info.held_for or self.waits_for_computer
        return info.phase == "playing" and bool(info.hours) and not is_stopped

    @property
    def waits_for_computer(self) -> bool:
        """Whether the game is between two turns that no person has a part in."""
        return self.wait.computer_alone and not self.awaited

    def is_ready(self, seat: Seat) -> bool:
        return seat.id in self.wait.asked and seat.id in self.wait.ready

    @property
    def stages_left(self) -> list[Stage]:
        """The current stage, and the rest of the turn. The earlier stages of a repeating round come again."""
        stages, now = list(self.game.stages), self.status.stage
        place = [stage.name for stage in stages].index(now.name)
        earlier, rest = stages[:place], stages[place:]
        if not now.repeats:
            return rest
        return [stage for stage in (*rest, *earlier) if stage.repeats] + [stage for stage in rest if not stage.repeats]

    def asked_about(self, seat: Seat) -> list[Stage]:
        """The stages that this seat's Ready covers."""
        if seat.id not in self.wait.asked:
            return []
        now, *later = self.stages_left
        if self.pace_of(seat) == "live":
            return [now]
        stop = now.stop if now.repeats or now.each_time else self.wait.stop
        return [now, *(stage for stage in later if stage.stop == stop)]

    def side_named(self, typed: str) -> str:
        sides = self.status.sides
        for side in sides:
            if tidy(side).casefold() == tidy(typed).strip().casefold():
                return side
        raise Refusal(f"There is no such side. The sides are {', '.join(map(escape, sides))}.")

    def require_gm(self, user: int) -> None:
        if user != self.info.gm:
            raise Refusal(f"Only this game's GM, <@{self.info.gm}>, can do that.")

    def require_open(self) -> None:
        if self.info.phase == "over":
            raise Refusal("This game is over. `/game export` saves it, and `/game new` opens another.")

    def require_playing(self) -> None:
        self.require_open()
        if self.info.phase == "lobby":
            raise Refusal("The game has not started. Take a side with `/game join`; then the GM runs `/game start`.")

    def require_seats(self, user: int) -> list[Seat]:
        if seats := self.seats_of(user):
            return seats
        raise Refusal("You have no seat in this game. `/game join` takes one; `/status` and `/map` are for everybody.")
