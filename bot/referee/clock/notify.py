"""How each player likes to be told that it is their turn."""

from collections.abc import Mapping
from datetime import datetime
from itertools import chain

from pydantic import BaseModel

from bot.core.text import escape
from bot.referee.clock import zones
from bot.referee.match import Match
from bot.referee.posts.post import Control, Post
from bot.storage import settings
from bot.storage.database import Database

_SEARCH_STEP = 15 * 60


class Preferences(BaseModel):
    """One person's `/notify` settings, on every server."""

    zone: str | None = None  # quiet hours need one
    quiet_from: int = 22
    quiet_until: int = 8
    reminders: bool = True
    direct: bool = False

    def is_quiet(self, moment: float) -> bool:
        if self.zone is None:
            return False
        hour = datetime.fromtimestamp(moment, zones.clock_of(self.zone)).hour
        return (hour - self.quiet_from) % 24 < (self.quiet_until - self.quiet_from) % 24

    def reminder_time(self, now: float, deadline: float, lead: float) -> float | None:
        """When to remind: `lead` seconds before the deadline, or else the nearest waking time, earlier if possible."""
        ideal = deadline - lead
        earlier = (ideal - _SEARCH_STEP * step for step in range(int((ideal - now) / _SEARCH_STEP)))
        later = (ideal + _SEARCH_STEP * step for step in range(int(lead / _SEARCH_STEP) or 1))
        return next((moment for moment in chain(earlier, later) if not self.is_quiet(moment)), None)

    def __str__(self) -> str:
        if self.zone is None:
            quiet = "none until you give a `zone`"
        elif self.quiet_from == self.quiet_until:
            quiet = "none"
        else:
            quiet = f"{self.quiet_from:02}:00 to {self.quiet_until:02}:00, {escape(zones.shown(self.zone))}"
        return (
            f"Reminders: {'on' if self.reminders else 'off'}. Direct messages: {'on' if self.direct else 'off'}. "
            f"Quiet hours: {quiet}."
        )


async def load(database: Database, user: int) -> Preferences:
    return Preferences.model_validate_json(await settings.get(database, f"notify:{user}") or "{}")


async def update(database: Database, user: int, changes: Mapping[str, object]) -> Preferences:
    """Save changes to a person's settings, and return them all."""
    preferences = (await load(database, user)).model_copy(update=changes)
    await settings.put(database, f"notify:{user}", preferences.model_dump_json())
    return preferences


def ping(match: Match, post: Post, players: Mapping[int, Preferences], now: float) -> list[Post]:
    """A post that calls on these players, and a direct message to each who has asked for one and is awake."""
    if not players:
        return [post]
    awake = {user: preferences for user, preferences in players.items() if not preferences.is_quiet(now)}
    post.pings, post.silent = list(players), not awake
    post.controls = [Control(action="turn", label="Take my turn")]
    due = f" It is due <t:{match.deadline:.0f}:R>." if match.deadline else ""
    text = f"It is your turn in **{escape(match.status.name)}**, in <#{match.channel}>.{due}"
    return [post, *(Post(text=text, direct_to=user) for user, preferences in awake.items() if preferences.direct)]
