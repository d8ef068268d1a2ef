"""Wakes for the earliest deadline or reminder, and keeps the heartbeat by which an outage is measured."""

import asyncio
import logging
import math
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from bot.core.errors import Refusal
from bot.referee.clock import deadlines, notify
from bot.referee.committing import Request
from bot.referee.fair_threads import ASKER
from bot.referee.faults import tell_channel
from bot.referee.posts.post import Post
from bot.referee.service import Referee
from bot.storage import outbox, timers
from bot.storage.database import DiskFault

HEARTBEAT = 600
LONGEST_SILENCE = HEARTBEAT + 60  # any longer is an outage
PATIENCE = 5  # seconds for which one game's timer may keep the next waiting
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
        self._skipped_until: dict[timers.Timer, float] = {}  # those that are running or have failed, and until when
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
        ASKER.set(None)  # the alarm may have been set by a command, whose share this is not
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def tick(self) -> None:
        """Record a heartbeat, and fire the timers that are due."""
        self.wake_by(self._referee.clock() + HEARTBEAT)
        # Players cannot answer a bot that has lost Discord or its disk, so those count as outages too.
        async with self._busy:
            if not self._stopped and any(shards := self._reachable()):
                with suppress(DiskFault):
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
        while not self._stopped and (
            timer := await timers.earliest(referee.database, shards, set(self._skipped_until))
        ):
            if timer.due > referee.clock():
                self.wake_by(timer.due)
                break
            self._skipped_until[timer] = math.inf
            await asyncio.wait([self._start(self._fire_or_report(timer))], timeout=PATIENCE)
        self.wake_by(min([referee.clock() + HEARTBEAT, *self._skipped_until.values()]))

    async def _fire_or_report(self, timer: timers.Timer) -> None:
        """Fire a timer. One that fails is tried again after a heartbeat, and is reported once."""
        try:
            await self._fire(timer)
        except Exception as error:
            self._skipped_until[timer] = self._referee.clock() + HEARTBEAT
            if not isinstance(error, Refusal) and timer not in self._reported:
                self._reported.add(timer)
                await self._report(timer)
        else:
            del self._skipped_until[timer]

    async def _fire(self, timer: timers.Timer) -> None:
        if timer.user == timers.DEADLINE:
            await self._referee.act(Request(timer.channel, "deadline", match=timer.game), deadlines.expire)
            log.info("Game %d reached its deadline.", timer.game)
        else:
            preferences = await notify.load(self._referee.database, timer.user)
            action = partial(deadlines.remind, user=timer.user, preferences=preferences)
            await self._referee.act(Request(timer.channel, "reminder", match=timer.game), action)

    async def _report(self, timer: timers.Timer) -> None:
        reference = f"{timer.game}-{timer.due:.0f}"
        log.exception("A timer of game %d failed, and will be tried again (reference %s).", timer.game, reference)
        if timer.user == timers.DEADLINE:
            text = f"⚠️ Something went wrong at the deadline, and the game is as it was (reference {reference})."
            await tell_channel(self._referee, timer.channel, Post(text=f"{text} I will keep trying."))
