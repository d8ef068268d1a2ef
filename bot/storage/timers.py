"""Deadlines and reminders, as rows."""

from dataclasses import dataclass

from bot.storage.database import Database

DEADLINE = 0  # in place of the user to remind


@dataclass(frozen=True, slots=True)
class Timer:
    game: int
    channel: int
    user: int
    due: float


async def earliest(database: Database) -> Timer | None:
    rows = await database.rows(
        "SELECT timers.game, channel, user, due FROM timers JOIN games ON games.id = timers.game ORDER BY due LIMIT 1"
    )
    return Timer(*rows[0]) if rows else None


async def postpone(database: Database, timer: Timer, due: float) -> None:
    """Unless an action has replaced it meanwhile."""
    await database.rows(
        "UPDATE timers SET due = ? WHERE game = ? AND user = ? AND due = ?", due, timer.game, timer.user, timer.due
    )


async def beat(database: Database, now: float, patience: float) -> float:
    """Record that the bot is up. A longer silence than `patience` was an outage: extend every timer by it."""
    async with database.transaction() as sql:
        rows = list(await sql.execute_fetchall("SELECT value FROM settings WHERE key = 'heartbeat'"))
        silence = now - float(rows[0][0]) if rows else 0
        await sql.execute("INSERT OR REPLACE INTO settings VALUES ('heartbeat', ?)", (repr(now),))
        if silence <= patience:
            return 0
        await sql.execute("UPDATE timers SET due = due + ?", (silence,))
        await sql.execute(
            "INSERT INTO outbox (game, channel) SELECT id, channel FROM games WHERE id IN (SELECT game FROM timers)"
        )
        return silence
