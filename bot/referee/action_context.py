"""One action's working copy of a match, and all that the action causes."""

import json
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass, replace
from functools import cache
from typing import Any

from bot.core.copying import field_names
from bot.core.dice import PIPS, Dice, Identity, Pool, Roll, commitment, dice_from
from bot.core.events import Event, EventText, LoggedEvent, NotFollowed
from bot.core.game import Pilot
from bot.core.orders import Stage
from bot.core.viewers import PUBLIC, Audience, Viewer, only
from bot.referee import checkpoints
from bot.referee.match import Match
from bot.referee.match_info import MatchInfo, Notice, Seat
from bot.referee.play import notices
from bot.referee.posts.post import Post
from bot.referee.workers.match_work import require_worker
from bot.storage.history import Entry


def fresh_secret(_turn: int) -> str:
    return secrets.token_hex(16)


@dataclass(frozen=True, slots=True)
class DoctrineChoice:
    """A real choice that was made for a person without their seeing it."""

    turn: int
    side: str
    stage: Stage
    unit: str
    secret: bool  # only its side may be told


@dataclass(slots=True)
class ActionContext:
    """All that one action does to one match, before any of it is committed."""

    match: Match  # the working copy
    now: float
    draw_secret: Callable[[int], str] = fresh_secret
    pilots: Mapping[str, Pilot[Any]] = field(default_factory=dict)  # by side, in place of the usual ones
    entries: list[Entry] = field(default_factory=list)
    permanent_entries: list[Entry] = field(default_factory=list)  # entries that no rewind takes back
    rolls: list[dict[str, Any]] = field(default_factory=list)
    frames: list[str] = field(default_factory=list)  # of the replay, as JSON
    secrets: list[tuple[int, str, bool]] = field(default_factory=list)
    announcements: list[str] = field(default_factory=list)  # for the channel, at the head of its post
    footnotes: list[str] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)
    by_doctrine: list[DoctrineChoice] = field(default_factory=list)
    newcomers: list[Seat] = field(default_factory=list)
    timers: dict[int, float | None] = field(default_factory=dict)
    checkpoint: bytes | None = None
    before: Match | None = None  # as it was last committed; None for a match that this action opens
    relatives: list[ActionContext] = field(default_factory=list)  # other matches of its family, committed with it
    rewound_to: int | None = None
    state_changed: bool = False
    clock_changed: bool = False
    _owners: dict[str, str | None] = field(default_factory=dict, init=False)

    @classmethod
    def on(cls, match: Match, now: float) -> ActionContext:
        info = MatchInfo.model_validate_json(match.info.model_dump_json())
        return cls(replace(match, info=info, secrets=dict(match.secrets)), now, before=match)

    @property
    def first_wait(self) -> int:
        """The wait that was open when the action began."""
        return self.before.info.wait_number if self.before else 0

    def open_child(self, match: Match) -> ActionContext:
        """Open a new match, in a channel of its own, as a part of this one."""
        match.parent, match.guild = self.match.family, self.match.guild
        self.relatives.append(ActionContext(match, self.now, self.draw_secret))
        return self.relatives[-1]

    def begin_state_change(self) -> None:
        """Before the state changes: copy it, and keep the wait as it stands for a rewind."""
        if self.state_changed:
            return
        require_worker()
        match = self.match
        state = match.state.model_dump_json()
        if match.info.phase == "playing":
            drafts = match.drafts.model_copy(update={"suggested": {}})  # a wait that is reopened has new ones
            self.checkpoint = checkpoints.pack(match.info.turn_state.model_copy(update={"drafts": drafts}), state)
        match.state = match.game.state_type.model_validate_json(state)
        self.state_changed = True

    def commit_to_dice(self) -> None:
        """Publish the hash of this turn's secret, drawing one if there is none that is still secret."""
        match, turn = self.match, self.match.status.turn
        if turn not in match.secrets:
            match.secrets[turn] = self.draw_secret(turn)
            self.secrets.append((turn, match.secrets[turn], False))
        match.info.turn_state.dice_hash = commitment(match.secrets[turn])
        self.footnotes.append(f"Turn {turn} dice hash `{match.info.turn_state.dice_hash}`")

    def reveal_dice(self, before_turn: float) -> None:
        for turn in sorted(turn for turn in self.match.secrets if turn < before_turn):
            self.reveal_secret(turn)

    def reveal_secret(self, turn: int) -> None:
        secret = self.match.secrets.pop(turn)
        self.secrets.append((turn, secret, True))
        self.footnotes.append(f"Turn {turn} dice secret `{secret}`")

    def dice(self) -> Dice:
        if not self._owners:
            self._note_owners()  # now, since a unit may not outlast its roll
        return dice_from(lambda turn: self.match.secrets[turn])

    def _note_owners(self) -> None:
        match = self.match
        self._owners |= {unit.tag: unit.side for unit in match.game.display.units(match.full_view())}
        self._owners |= {side: side for side in match.status.sides}

    def log_roll(self, identity: Identity, faces: Sequence[int], pool: Pool | None = None, sides: int = 6) -> None:
        """Keep a roll for the export. With no pool it is a house roll, and nobody's."""
        if pool and identity.unit not in self._owners:
            self._note_owners()
        roll = _facts(identity) | {"side": self._owners.setdefault(identity.unit, None) if pool else None}
        roll |= {"faces": faces, "sides": sides, "rerolls": bool(pool and pool.reroll)}
        if pool and pool.scores != PIPS:
            roll |= {"scores": pool.scores, "reroll_scores": pool.reroll}
        if identity.audience is not None:
            roll["audience"] = sorted(identity.audience)
        self.rolls.append(roll | {"hash": commitment(self.match.secrets[identity.turn])})

    def log_events(self, logged_events: Iterable[LoggedEvent]) -> None:
        view = cache(self.match.view)
        for logged in logged_events:
            event = logged.event
            if isinstance(event, NotFollowed):
                for side in sorted(event.audience or ()):
                    self.notify(side, event.unit, event.line, f"could not be followed: {event.reason}")
                continue
            for text, audience in self._narrate(event, view).items():
                self.log_entry(logged.turn, logged.step, text, type(event).__name__, audience, _facts(event))

    def _narrate(self, event: Event, view: Callable[[Viewer], Any]) -> dict[EventText, Audience]:
        """Each side of an audience is told from its own view, so that the words give away no other side's secrets."""
        narrate = self.match.game.display.narrate
        if event.audience is None:
            return {narrate(view(PUBLIC), event): None}
        if not event.audience:
            return {narrate(self.match.full_view(), event): event.audience}
        sides_told: dict[EventText, list[str]] = {}
        for side in sorted(event.audience):
            sides_told.setdefault(narrate(view(frozenset([side])), event), []).append(side)
        return {text: only(*sides) for text, sides in sides_told.items()}

    def notify(self, side: str, unit: str, line: str, text: str, kind: str = "LineDropped") -> None:
        """Put a notice at the head of the next panel of whoever commands the unit, and in the side's log."""
        notice, turn_state = Notice(side=side, unit=unit, line=line, text=text), self.match.info.turn_state
        # A line that stands for every round needs only one notice.
        repeated = self.match.status.stage.repeats and any(each.line == line for each in turn_state.notices)
        if repeated or notice in turn_state.notices:
            return
        self.log_text(notices.worded([line], text), kind, only(side), routine=True)
        if not self.match.commander(side, unit).computer:
            turn_state.notices.append(notice)

    def post_and_log(self, text: str, kind: str, pings: Sequence[int] = ()) -> None:
        """Tell the channel, and the log too, from which nobody can delete it."""
        self.posts.append(Post(text=text, pings=list(pings)))
        self.log_text(text, kind)

    def announce_permanently(self, text: str, kind: str, **facts: int) -> None:
        """Tell the channel, and keep it in the log through any rewind, since a post can be deleted."""
        status = self.match.status
        self.announcements.append(text)
        self.permanent_entries.append(
            Entry(status.turn, status.stage.step, None, text, "", False, json.dumps({"kind": kind, **facts}))
        )

    def log_entry(
        self, turn: int, step: str, text: EventText, kind: str, audience: Audience, facts: Mapping[str, Any]
    ) -> None:
        data = _FACTS_ENCODER.encode({"kind": kind, **facts})
        self.entries.append(Entry(turn, step, audience, text.outcome, "\n".join(text.working), text.routine, data))

    def log_text(self, text: str, kind: str, audience: Audience = None, *, routine: bool = False) -> None:
        """Log something of the referee's own, at the current step."""
        status = self.match.status
        self.log_entry(status.turn, status.stage.step, EventText(text, routine=routine), kind, audience, {})


def _facts(thing: Any) -> dict[str, Any]:
    """An event, or a part of one, as JSON for the log."""
    if isinstance(thing, Roll):
        return {"faces": thing.faces, "score": thing.score}
    kind: type = type(thing)
    if not is_dataclass(kind):
        raise TypeError(f"an event cannot hold a {kind.__name__}")
    return {name: getattr(thing, name) for name in field_names(kind) if name != "audience"}


_FACTS_ENCODER = json.JSONEncoder(default=_facts, check_circular=False)
