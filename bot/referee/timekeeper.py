"""Wakes for the earliest deadline or reminder, and keeps the heartbeat by which an outage is measured."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from bot.core.errors import Refusal
from bot.referee import deadlines, notify
from bot.referee.service import Referee, Request
from bot.storage import outbox, timers

HEARTBEAT = 600
log = logging.getLogger(__name__)


class Timekeeper:
    """Each waking is a short task that sets the alarm for the next."""

    def __init__(self, referee: Referee, reachable: Callable[[], bool]) -> None:
        self._referee, self._reachable = referee, reachable
        self._alarm: asyncio.TimerHandle | None = None
        self._due = 0.0
        self._tasks: set[asyncio.Task[None]] = set()
        self._busy = asyncio.Lock()
        referee.on_timer = self.wake_by

    def wake_by(self, due: float) -> None:
        if self._alarm is None or due < self._due:
            if self._alarm:
                self._alarm.cancel()
            self._due = due
            self._alarm = asyncio.get_running_loop().call_later(max(0.001, due - self._referee.clock()), self._ring)

    def stop(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        for task in self._tasks:
            task.cancel()

    def _ring(self) -> None:
        self._alarm = None
        task = asyncio.create_task(self.tick())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def tick(self) -> None:
        self.wake_by(self._referee.clock() + HEARTBEAT)
        # Players cannot answer a bot that has lost Discord, so that counts as an outage too.
        if self._reachable():
            async with self._busy:
                await self.beat()
                await self._fire_due()

    async def beat(self) -> None:
        referee = self._referee
        if outage := await timers.beat(referee.database, referee.clock(), patience=HEARTBEAT + 60):
            log.warning("Airboss was away for %.0f minutes; every deadline is extended by that.", outage / 60)
            referee.forget()
            for channel in await outbox.channels(referee.database):
                referee.on_post(channel)

    async def _fire_due(self) -> None:
        referee = self._referee
        while timer := await timers.earliest(referee.database):
            if timer.due > referee.clock():
                self.wake_by(timer.due)
                return
            try:
                await self._fire(timer)
            except Exception as error:
                # One broken game must not hold up the rest.
                if not isinstance(error, Refusal):
                    log.exception("The timer of game %d failed.", timer.game)
                await timers.postpone(referee.database, timer, referee.clock() + HEARTBEAT)

    async def _fire(self, timer: timers.Timer) -> None:
        if timer.user == timers.DEADLINE:
            await self._referee.act(Request(timer.channel, "deadline", match=timer.game), deadlines.expire)
        else:
            preferences = await notify.load(self._referee.database, timer.user)
            action = partial(deadlines.remind, user=timer.user, preferences=preferences)
            await self._referee.act(Request(timer.channel, "reminder", match=timer.game), action)
