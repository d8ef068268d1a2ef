"""The referee itself: it runs one action at a time on each match, and commits it before anyone hears."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from bot.core.errors import Refusal, Stale
from bot.core.viewers import PUBLIC, Viewer
from bot.referee import acting, consent
from bot.referee.acting import Attempt
from bot.referee.action_context import ActionContext, fresh_secret
from bot.referee.committing import Request, change_of
from bot.referee.computer.locking import ComputerMustThink
from bot.referee.match import Match
from bot.referee.match_store import MatchStore
from bot.referee.posts.post import Post
from bot.referee.records.export import export
from bot.referee.records.report.cache import ReportCache
from bot.referee.workers.match_work import in_worker
from bot.referee.workers.process import Unfinished
from bot.storage import games, history, outbox, servers, settings
from bot.storage.database import Database, DiskFault

UNLOCKED_TRIES = 2  # for an action in which the computer thinks


class Referee:
    """The one way to read or change a match."""

    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.database, self.clock = database, clock
        self.reports = ReportCache(database, self.with_past)
        self.on_post: Callable[[int], None] = lambda _channel: None
        self.on_timer: Callable[[float], None] = lambda _due: None
        self.draw_secret: Callable[[int], str] = fresh_secret  # it goes to workers, so it must be picklable
        self._store = MatchStore(database)
        self._thinking: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()  # by channel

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

    def thinking(self, channel: int) -> asyncio.Lock:
        """The lock that is held while the computer thinks in a channel. Only what needs its answer waits for it."""
        return self._thinking.setdefault(channel, asyncio.Lock())

    async def act[Result](
        self, request: Request, action: Callable[[ActionContext], Result], relatives: Sequence[int] = ()
    ) -> tuple[Match, Result]:
        """Run an action on the channel's match and commit it. If the action raises, nothing has changed.

        The action may be run more than once, and in a worker: it must be picklable, and change only its context.
        `relatives` are the ids of its parent or children that the action also changes, as `context.relatives`.
        """
        prepare = partial(self._prepare, request, action, relatives)
        try:
            with suppress(ComputerMustThink):
                async with self._store.locked(request.channel) as newest:
                    return await self._act(await prepare(newest))
            async with self.thinking(request.channel):
                return await self._act_with_computer(request.channel, prepare)
        except Unfinished as error:
            if request.user:  # a timer tells of its own failures, and only once
                text = f"⚠️ <@{request.user}>'s command was stopped, because it {error.cause}. Nothing has changed."
                await self.tell_channel(request.channel, Post(text=text))
            raise

    async def act_on_history[Found, Result](
        self,
        request: Request,
        fetch: Callable[[Match], Awaitable[Found]],
        action: Callable[[ActionContext, Found], Result],
    ) -> tuple[Match, Result]:
        """Run an action that also needs what `fetch` reads. Nothing can happen between the reading and the action."""
        async with self._store.locked(request.channel) as newest:
            found = await fetch(_required(await self._store.get(newest), request.match))
            return await self._act(await self._prepare(request, partial(_with_found, action, found), (), newest))

    async def _prepare[Result](
        self, request: Request, action: Callable[[ActionContext], Result], relatives: Sequence[int], newest: int | None
    ) -> Attempt[Result]:
        before = _required(await self._store.get(newest), request.match)
        others = [await self._relative(before, each) for each in relatives]
        return Attempt(before, others, request, action, self.clock(), self.draw_secret)

    async def _act[Result](self, attempt: Attempt[Result], *, may_think: bool = False) -> tuple[Match, Result]:
        """Run and commit an action, while its match is locked."""
        try:
            context, result = await (acting.outcome_with_computer if may_think else acting.outcome)(attempt)
        except consent.NeedsYes as needed:
            await self._ask(attempt.request, attempt.before, needed)
            raise
        await self._commit(attempt.request, context)
        return context.match, result

    async def _act_with_computer[Result](
        self, channel: int, prepare: Callable[[int | None], Awaitable[Attempt[Result]]]
    ) -> tuple[Match, Result]:
        """Run an action with its match unlocked, and commit it if nobody has changed the match meanwhile."""
        for _ in range(UNLOCKED_TRIES):
            async with self._store.locked(channel) as newest:
                attempt = await prepare(newest)
            try:
                context, result = await acting.outcome_with_computer(attempt)
            except consent.NeedsYes:  # asking for one takes the lock
                break
            async with self._store.locked(channel) as newest:
                if attempt.starts_like(await prepare(newest)):
                    await self._commit(attempt.request, context)
                    return context.match, result
        # Otherwise a stream of commands could keep the wait from ever closing.
        async with self._store.locked(channel) as newest:
            return await self._act(await prepare(newest), may_think=True)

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

    async def with_past(self, match: Match) -> tuple[Match, history.Past]:
        """A match as it now stands, and its log up to the same moment."""
        async with self._store.locked(match.channel) as newest:
            if newest == match.id:
                match = _required(await self._store.get(newest))
            return match, await history.log(self.database, match.id)

    async def export(self, match: Match, viewer: Viewer = PUBLIC) -> dict[str, Any]:
        match, past = await self.with_past(match)
        return await in_worker(match, export, past, viewer)

    async def tell_channel(self, channel: int, post: Post) -> None:
        """Tell a channel about a fault. It never loads the game, which may be what is broken."""
        with suppress(DiskFault):
            await outbox.add(self.database, channel, post.model_dump_json(exclude_defaults=True))
            self.on_post(channel)


def _with_found[Found, Result](
    action: Callable[[ActionContext, Found], Result], found: Found, context: ActionContext
) -> Result:
    return action(context, found)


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
