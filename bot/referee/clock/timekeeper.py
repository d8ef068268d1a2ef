"""Wakes for each deadline, reminder and turn of the computer's, and keeps the heartbeat that measures an outage."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from bot.core.errors import Refusal
from bot.referee.clock import deadlines, notify
from bot.referee.committing import Request
from bot.referee.computer import seat
from bot.referee.posts.post import Post
from bot.referee.service import Referee
from bot.referee.workers.process import Unfinished
from bot.storage import outbox, timers
from bot.storage.database import DiskFault

HEARTBEAT = 600
LONGEST_SILENCE = HEARTBEAT + 60  # any longer is an outage
MOST_RUNNING = 64  # timers at once, each with its game in memory
SERVER_SHARE = 2  # of those, so that one server's slow games cannot hold up another's
OCCASIONS = {timers.DEADLINE: "at the deadline", timers.COMPUTER: "in the computer's turn"}
log = logging.getLogger(__name__)


class Timekeeper:
    """Fires deadlines and reminders when they are due. Each waking is a short task that sets the next alarm."""

    def __init__(self, referee: Referee, reachable: Callable[[], Sequence[bool]]) -> None:
        """`reachable` says of each shard whether it is connected."""
        self._referee, self._reachable = referee, reachable
        self._alarm: asyncio.TimerHandle | None = None
        self._due = 0.0
        self._tasks: set[asyncio.Task[None]] = set()
        self._busy = asyncio.Lock()
        self._running: set[timers.Timer] = set()
        self._skipped_until: dict[timers.Timer, float] = {}  # those that have failed, and until when
        self._reported: set[timers.Timer] = set()
        self._stopped = False
        referee.on_timer = self.wake_by

    def wake_by(self, due: float) -> None:
        """Make sure that the next waking is no later than this."""
        if not self._stopped and (self._alarm is None or due < self._due):
            if self._alarm:
                self._alarm.cancel()
            self._due = due
            self._alarm = asyncio.get_running_loop().call_later(max(0.001, due - self._referee.clock()), self._wake)

    def stop(self) -> None:
        self._stopped = True
        if self._alarm:
            self._alarm.cancel()
        for task in self._tasks:
            task.cancel()

    def _wake(self) -> None:
        self._alarm = None
        self._start(self.tick())

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def tick(self) -> None:
        """Record a heartbeat, and fire the timers that are due."""
        self.wake_by(self._referee.clock() + HEARTBEAT)
        await self._look(with_beat=True)

    async def _look(self, *, with_beat: bool) -> None:
        # Players cannot answer a bot that has lost Discord or its disk, so those count as outages too.
        async with self._busy:
            if not self._stopped and any(shards := self._reachable()):
                with suppress(DiskFault):
                    if with_beat:
                        await self._record_heartbeat(shards)
                    await self._fire_due(shards)

    async def _record_heartbeat(self, shards: Sequence[bool]) -> None:
        """Note which shards are connected, and extend the deadlines of any that has been away."""
        referee = self._referee
        outages = await timers.beat(referee.database, referee.clock(), LONGEST_SILENCE, shards)
        for shard, outage in outages.items():
            log.warning("Shard %d was away for %.0f minutes; its deadlines are extended by that.", shard, outage / 60)
        if outages:
            referee.clear_cache()
            for channel in await outbox.channels(referee.database):
                referee.on_post(channel)

    async def _fire_due(self, shards: Sequence[bool]) -> None:
        referee = self._referee
        self._skipped_until = {timer: until for timer, until in self._skipped_until.items() if until > referee.clock()}
        while not self._stopped and (timer := await self._next(shards)):
            if timer.due > referee.clock():
                self.wake_by(timer.due)
                break
            self._running.add(timer)
            self._start(self._fire_or_report(timer))
        self.wake_by(min([referee.clock() + HEARTBEAT, *self._skipped_until.values()]))

    async def _next(self, shards: Sequence[bool]) -> timers.Timer | None:
        """The earliest timer that there is room to run. A game runs one at a time."""
        if len(self._running) >= MOST_RUNNING:
            return None
        running = Counter(timer.guild for timer in self._running)
        guilds = [guild for guild, count in running.items() if count >= SERVER_SHARE]
        games = [timer.game for timer in self._running]
        return await timers.earliest(self._referee.database, shards, set(self._skipped_until), games, guilds)

    async def _fire_or_report(self, timer: timers.Timer) -> None:
        """Fire a timer, and then the next. One that fails is tried after a heartbeat, and told of once."""
        try:
            await self._fire(timer)
        except Exception as error:
            self._skipped_until[timer] = self._referee.clock() + HEARTBEAT
            is_fault = isinstance(error, Unfinished) or not isinstance(error, Refusal)
            if is_fault and timer not in self._reported:
                self._reported.add(timer)
                await self._report(timer, error)
        finally:
            self._running.remove(timer)
        await self._look(with_beat=False)

    async def _fire(self, timer: timers.Timer) -> None:
        if timer.user == timers.DEADLINE:
            await self._referee.act(Request(timer.channel, "deadline", match=timer.game), deadlines.expire)
            log.info("Game %d reached its deadline.", timer.game)
        elif timer.user == timers.COMPUTER:
            await seat.answer(self._referee, timer)
        else:
            preferences = await notify.load(self._referee.database, timer.user)
            action = partial(deadlines.remind, user=timer.user, preferences=preferences)
            await self._referee.act(Request(timer.channel, "reminder", match=timer.game), action)

    async def _report(self, timer: timers.Timer, error: Exception) -> None:
        reference = f"{timer.game}-{timer.due:.0f}"
        log.exception("A timer of game %d failed, and will be tried again (reference %s).", timer.game, reference)
        if occasion := OCCASIONS.get(timer.user):
            why = f": it {error.cause}" if isinstance(error, Unfinished) else ""
            text = f"⚠️ Something went wrong {occasion}{why}, and the game is as it was (reference {reference})."
            await self._referee.tell_channel(timer.channel, Post(text=f"{text} I will keep trying."))
