"""The referee itself: it runs one action at a time on each match, and commits it before anyone hears."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from typing import Any

from bot.core.errors import Refusal, Stale
from bot.core.viewers import PUBLIC, Viewer
from bot.referee import consent
from bot.referee.action_context import ActionContext
from bot.referee.committing import Request, change_of
from bot.referee.gm_tools import fair_play, fair_seats, restore_hold
from bot.referee.match import Match
from bot.referee.match_store import MatchStore
from bot.referee.records.export import export
from bot.referee.records.report.cache import ReportCache
from bot.referee.retention import former_players
from bot.storage import games, history, servers, settings
from bot.storage.database import Database


class Referee:
    """The one way to read or change a match."""

    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.database, self.clock = database, clock
        self.reports = ReportCache(database, self.export)
        self.on_post: Callable[[int], None] = lambda _channel: None
        self.on_timer: Callable[[float], None] = lambda _due: None
        self._store = MatchStore(database)

    @property
    def running_actions(self) -> int:
        return self._store.busy_channels

    def clear_cache(self) -> None:
        """Drop the matches in memory, because the database has been changed directly."""
        self._store.clear()

    async def find(self, channel: int) -> Match | None:
        """The channel's newest match."""
        if match := self._store.in_memory(channel):
            return match
        async with self._store.locked(channel) as match_id:
            return await self._store.get(match_id)

    async def match(self, channel: int, match_id: int | None = None) -> Match:
        """The channel's newest match. With `match_id`, it refuses if that is no longer the newest."""
        return _required(await self.find(channel), match_id)

    async def by_id(self, channel: int, match_id: int) -> Match:
        """Any of a channel's matches, the newest or an earlier one."""
        match = await self.find(channel)
        return match if match and match.id == match_id else await self.stored(match_id)

    async def stored(self, match_id: int) -> Match:
        """A fresh copy from the database. It takes no lock."""
        match = await self._store.read(match_id)
        if match is None:
            raise Stale("That game has already been moved or deleted.")
        return match

    @asynccontextmanager
    async def rewriting(self, channel: int) -> AsyncIterator[None]:
        """Hold off a channel's actions while its rows are changed directly. Its matches are then loaded afresh."""
        async with self._store.locked(channel):
            self._store.drop_channel(channel)
            yield

    async def open(self, request: Request, match: Match) -> None:
        """Open a new match in a channel that has none in play."""
        await self.reopen(request, ActionContext(match, self.clock()), None)

    async def reopen(self, request: Request, context: ActionContext, past: history.Past | None) -> None:
        """Open a match that may have been played elsewhere."""
        async with self._store.locked(request.channel) as newest:
            require_vacant(await self._store.get(newest))
            await self._commit(request, context, past)

    async def move(self, request: Request, match: Match, action: Callable[[ActionContext], None]) -> Match:
        """Bring a match from a deleted channel to the request's, and act on it there."""
        async with self._store.locked(request.channel, match.channel) as newest:
            self._store.drop(match.id, match.channel)
            require_vacant(await self._store.get(newest))
            context = ActionContext.on(await self.stored(match.id), self.clock())
            context.match.channel = request.channel
            action(context)
            await self._commit(request, context)
        return context.match

    async def act[Result](
        self, request: Request, action: Callable[[ActionContext], Result], relatives: Sequence[int] = ()
    ) -> tuple[Match, Result]:
        """Run an action on the channel's match and commit it. If the action raises, nothing has changed.

        `relatives` are the ids of its parent or children that the action also changes, as `context.relatives`.
        """
        async with self._store.locked(request.channel) as newest:
            return await self._act(request, _required(await self._store.get(newest), request.match), action, relatives)

    async def act_on_history[Found, Result](
        self,
        request: Request,
        fetch: Callable[[Match], Awaitable[Found]],
        action: Callable[[ActionContext, Found], Result],
    ) -> tuple[Match, Result]:
        """Run an action that also needs what `fetch` reads. Nothing can happen between the reading and the action."""
        async with self._store.locked(request.channel) as newest:
            before = _required(await self._store.get(newest), request.match)
            found = await fetch(before)
            return await self._act(request, before, lambda context: action(context, found))

    async def _act[Result](
        self, request: Request, before: Match, action: Callable[[ActionContext], Result], relatives: Sequence[int] = ()
    ) -> tuple[Match, Result]:
        context = ActionContext.on(before, self.clock())
        context.relatives = [ActionContext.on(await self._relative(before, each), context.now) for each in relatives]
        if request.agrees_to:
            consent.agree(context, request.user or 0, request.agrees_to)
        try:
            result = await asyncio.to_thread(action, context)
            _check_outcome(before, context, request.user)
        except consent.NeedsYes as needed:
            await self._ask(request, before, needed)
            raise
        await self._commit(request, context)
        return context.match, result

    async def _relative(self, match: Match, other_id: int) -> Match:
        """Load a match's parent or child. Only a match of the same family is covered by the lock that is held."""
        if await games.family_of(self.database, other_id) != match.family or other_id == match.id:
            raise Stale("That game is no longer a part of this one.")
        return _required(await self._store.get(other_id))

    async def _ask(self, request: Request, match: Match, needed: consent.NeedsYes) -> None:
        """Post a request for a yes, in place of the action that needed it."""
        listed = await servers.game(self.database, match.id)
        if listed and listed.channel_deleted:
            raise Refusal("That needs another player's yes, and the game has no channel to ask in. Move it first.")
        context = ActionContext.on(match, self.clock())
        consent.post_request(context, needed)
        await self._commit(request, context)

    async def _commit(self, request: Request, context: ActionContext, past: history.Past | None = None) -> None:
        contexts = [context, *context.relatives]
        changes = [await change_of(self.database, request, context, past)]
        changes += [await change_of(self.database, request, each) for each in context.relatives]
        # Out of memory first, so that a commit whose outcome is never heard cannot leave a match behind the database.
        for change in changes:
            self._store.drop(change.game_id, change.channel)
        ids = await games.commit(self.database, changes, request.interaction)
        for each, change, match_id in zip(contexts, changes, ids, strict=True):
            each.match.id = match_id
            self._store.keep_committed(each.match, is_newest=each is context)
            if change.posts:
                self.on_post(change.channel)
            if dues := [due for due in change.timers.values() if due]:
                self.on_timer(min(dues))

    async def gm_role(self, guild: int) -> int | None:
        return int(await settings.get(self.database, f"{servers.GM_ROLE}{guild}") or 0) or None

    async def set_gm_role(self, guild: int, role: int | None) -> None:
        await settings.put(self.database, f"{servers.GM_ROLE}{guild}", str(role or 0))

    async def export(self, match: Match, viewer: Viewer = PUBLIC) -> dict[str, Any]:
        async with self._store.locked(match.channel) as newest:
            if newest == match.id:
                match = _required(await self._store.get(newest))
            past = await history.log(self.database, match.id)
        return await asyncio.to_thread(export, match, past, viewer)


def _check_outcome(before: Match, context: ActionContext, user: int | None) -> None:
    """Apply the rules that cover every action, whichever command it came from."""
    former_players.check(context.match)
    fair_play.remember(before, context.match)
    if user == before.info.gm:
        fair_seats.check(before, context)
    restore_hold.check(before, context)


def require_vacant(old: Match | None) -> None:
    """Refuse a channel whose newest match is not over."""
    if old and old.info.phase != "over":
        raise Refusal("This channel already has a game. Use another channel or a thread, or `/gm end` it.")


def _required(match: Match | None, match_id: int | None = None) -> Match:
    if match is None:
        raise Refusal("There is no game in this channel. A GM opens one with `/game new`.")
    if match_id not in (None, match.id):
        raise Stale("That was for an earlier game, so it did nothing.")
    return match
