"""The referee itself: it runs one action at a time on each channel's game, and commits it before anyone hears."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.core.errors import Refusal, Stale
from bot.games import GAMES
from bot.referee import consent, snapshots
from bot.referee.announcing import announce
from bot.referee.board import board, headline
from bot.referee.gm_tools import fair_play
from bot.referee.match import Desk, Match
from bot.referee.records.chronicler import Chronicler
from bot.referee.records.export import export_stored
from bot.referee.retention import former_players
from bot.referee.sitting import Sitting
from bot.storage import games, history, servers, settings
from bot.storage.database import Database

Result = TypeVar("Result")
Found = TypeVar("Found")
MATCHES_IN_MEMORY = 64  # every full garbage collection walks them, and holds up all games while it does
MATCHES_WITH_OUTLOOKS = 12  # for the same reason: what is worked out from a match outweighs the match


@dataclass(frozen=True, slots=True)
class Request:
    channel: int
    what: str
    user: int | None = None
    interaction: int | None = None  # a repeated one does nothing
    match: int | None = None  # the game that a button was made for
    agrees_to: int | None = None  # the proposal to which the user says yes, ahead of the action


class Referee:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.database, self.clock = database, clock
        self.chronicler = Chronicler(database, self.export)
        self.on_post: Callable[[int], None] = lambda _channel: None
        self.on_timer: Callable[[float], None] = lambda _due: None
        self._matches: LRUCache[int, Match] = LRUCache(MATCHES_IN_MEMORY)
        self._latest: dict[int, Match] = {}  # those that keep their outlooks, the longest unused first
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def _lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    @property
    def actions_in_hand(self) -> int:
        """A channel has a lock only while somebody holds it or waits for it."""
        return len(self._locks)

    def forget(self) -> None:
        """The database has been changed behind the referee's back."""
        self._matches.clear()

    async def find(self, channel: int) -> Match | None:
        """The channel's newest game."""
        if match := self._matches.get(channel):
            self._keep(match)
            return match
        async with self._lock(channel):
            return await self._load(channel)

    async def match(self, channel: int, match_id: int | None = None) -> Match:
        return _required(await self.find(channel), match_id)

    async def by_id(self, channel: int, match_id: int) -> Match:
        match = await self.find(channel)
        return match if match and match.id == match_id else await self.stored(match_id)

    async def stored(self, match_id: int) -> Match:
        """A fresh copy from the database. It takes no lock."""
        match = _thaw(await games.load(self.database, "id", match_id))
        if match is None:
            raise Stale("That game has already been moved or deleted.")
        return match

    @asynccontextmanager
    async def rewriting(self, channel: int) -> AsyncIterator[None]:
        """Hold off a channel's actions while its rows are changed directly. Its game is then loaded afresh."""
        async with self._lock(channel):
            self._matches.pop(channel, None)
            yield

    async def _load(self, channel: int) -> Match | None:
        if channel not in self._matches and (match := _thaw(await games.load(self.database, "channel", channel))):
            self._keep(match)
        return self._matches.get(channel)

    def _keep(self, match: Match) -> None:
        match.settle()
        self._latest.pop(match.channel, None)
        self._matches[match.channel] = self._latest[match.channel] = match
        if len(self._latest) > MATCHES_WITH_OUTLOOKS:
            self._latest.pop(next(iter(self._latest))).outlooks.clear()

    async def open(self, request: Request, match: Match) -> None:
        await self.reopen(request, Sitting(match, self.clock()), None)

    async def reopen(self, request: Request, sitting: Sitting, past: history.Past | None) -> None:
        """Open a game that may have been played elsewhere."""
        async with self._lock(request.channel):
            require_vacant(await self._load(request.channel))
            await self._commit(request, None, sitting, past)

    async def move(self, request: Request, match: Match, action: Callable[[Sitting], None]) -> Match:
        """Bring a game from a deleted channel to the request's, and act on it there."""
        async with self.rewriting(match.channel), self._lock(request.channel):
            require_vacant(await self._load(request.channel))
            before = await self.stored(match.id)
            sitting = Sitting.on(before, self.clock())
            sitting.match.channel = request.channel
            action(sitting)
            await self._commit(request, before, sitting)
        return sitting.match

    async def act(self, request: Request, action: Callable[[Sitting], Result]) -> tuple[Match, Result]:
        """If the action raises, the game is as it was."""
        async with self._lock(request.channel):
            return await self._act(request, action)

    async def act_on_history(
        self, request: Request, fetch: Callable[[Match], Awaitable[Found]], action: Callable[[Sitting, Found], Result]
    ) -> tuple[Match, Result]:
        """For an action that needs more than the snapshot. Nothing can happen between the reading and the action."""
        async with self._lock(request.channel):
            found = await fetch(_required(await self._load(request.channel), request.match))
            return await self._act(request, lambda sitting: action(sitting, found))

    async def _act(self, request: Request, action: Callable[[Sitting], Result]) -> tuple[Match, Result]:
        before = _required(await self._load(request.channel), request.match)
        sitting = Sitting.on(before, self.clock())
        if request.agrees_to:
            consent.agree(sitting, request.user or 0, request.agrees_to)
        try:
            result = await asyncio.to_thread(action, sitting)
            former_players.check(sitting.match)
            fair_play.check(before, sitting, request.user)
        except consent.NeedsYes as needed:
            await self._ask(request, before, needed)
            raise
        await self._commit(request, before, sitting)
        return sitting.match, result

    async def _ask(self, request: Request, match: Match, needed: consent.NeedsYes) -> None:
        listed = await servers.game(self.database, match.id)
        if listed and listed.channel_deleted:
            raise Refusal("That needs another player's yes, and the game has no channel to ask in. Move it first.")
        sitting = Sitting.on(match, self.clock())
        consent.post_request(sitting, needed)
        await self._commit(request, match, sitting)

    async def _commit(
        self, request: Request, before: Match | None, sitting: Sitting, past: history.Past | None = None
    ) -> None:
        match = sitting.match
        moved = before is not None and before.channel != match.channel
        shown = None if moved else before  # what this channel has been told
        posts: list[str | None] = []
        if sitting.state_changed or sitting.notices or sitting.clock_changed:
            await announce(self.database, shown, sitting)
        posts += [post.model_dump_json(exclude_defaults=True) for post in sitting.posts]
        if shown is None or board(shown) != board(match):
            posts.append(None)
        change = games.Change(
            game_id=before.id if before else None,
            guild=match.guild,
            channel=match.channel,
            game=match.game.id,
            interaction=request.interaction,
            user=request.user,
            what=request.what,
            at=sitting.now,
            wait=before.desk.wait if before and sitting.state_changed else 0,
            headline=headline(match),
            desk=match.desk.model_dump_json(),
            state=match.state.model_dump_json() if before is None or sitting.state_changed else None,
            awaited=None if shown and shown.awaited_users == match.awaited_users else match.awaited_users,
            over=match.desk.phase == "over",
            moved=moved,
            past=past,
            entries=sitting.entries,
            minutes=sitting.minutes,
            rolls=[json.dumps(roll) for roll in sitting.rolls],
            secrets=sitting.secrets,
            checkpoint=snapshots.checkpoint(before, sitting.checkpoint) if before and sitting.checkpoint else None,
            rewound_to=sitting.rewound_to,
            posts=posts,
            timers=sitting.timers,
        )
        # Out of the cache first, so that a commit whose outcome is never heard cannot leave it behind the database.
        self._matches.pop(match.channel, None)
        match.id = await games.commit(self.database, change)
        self._keep(match)
        if posts:
            self.on_post(match.channel)
        if dues := [due for due in sitting.timers.values() if due]:
            self.on_timer(min(dues))

    async def gm_role(self, guild: int) -> int | None:
        return int(await settings.get(self.database, f"{servers.GM_ROLE}{guild}") or 0) or None

    async def set_gm_role(self, guild: int, role: int | None) -> None:
        await settings.put(self.database, f"{servers.GM_ROLE}{guild}", str(role or 0))

    async def export(self, match: Match) -> dict[str, Any]:
        async with self._lock(match.channel):
            newest = _required(await self._load(match.channel))
            past = await history.log(self.database, match.id)
        return await asyncio.to_thread(export_stored, newest if newest.id == match.id else match, past)


def require_vacant(old: Match | None) -> None:
    if old and old.desk.phase != "over":
        raise Refusal("This channel already has a game. Use another channel or a thread, or `/gm end` it.")


def _required(match: Match | None, match_id: int | None = None) -> Match:
    if match is None:
        raise Refusal("There is no game in this channel. A GM opens one with `/game new`.")
    if match_id not in (None, match.id):
        raise Stale("That was for an earlier game, so it did nothing.")
    return match


def _thaw(stored: games.StoredGame | None) -> Match | None:
    if stored is None:
        return None
    game = GAMES[stored.game]
    desk, state = Desk.model_validate_json(stored.desk), game.state_type.model_validate_json(stored.state)
    return Match(stored.id, stored.guild, stored.channel, game, desk, state, stored.secrets, stored.deadline)
