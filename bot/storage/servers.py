"""Which servers and channels have games, and which of those are gone."""

from dataclasses import dataclass
from sqlite3 import Connection

from bot.storage.database import Database

GM_ROLE = "gm role:"  # with a server's id, a key of the settings
_IN_SERVER = "game IN (SELECT id FROM games WHERE guild = ?)"


@dataclass(frozen=True, slots=True)
class ListedGame:
    id: int
    guild: int
    channel: int
    channel_deleted: bool
    headline: str
    gm: int
    over: bool
    board: int | None


_LISTED = (
    "SELECT id, guild, channel, channel_deleted, headline, json_extract(info, '$.gm'),"
    " json_extract(info, '$.phase') = 'over', board FROM games"
)


async def games(database: Database, guild: int) -> list[ListedGame]:
    """A server's games, the newest first."""
    return [ListedGame(*row) for row in await database.rows(f"{_LISTED} WHERE guild = ? ORDER BY id DESC", guild)]


async def game(database: Database, game_id: int) -> ListedGame | None:
    rows = await database.rows(f"{_LISTED} WHERE id = ?", game_id)
    return ListedGame(*rows[0]) if rows else None


async def channels_in_play(database: Database, guild: int) -> list[int]:
    """Those with an unfinished game, unless they are known to have been deleted."""
    rows = await database.rows(
        "SELECT channel FROM games WHERE guild = ?1 AND active IS NOT NULL AND NOT channel_deleted"
        " UNION SELECT channel FROM awaited JOIN games ON games.id = awaited.game"
        " WHERE awaited.guild = ?1 AND NOT channel_deleted",
        guild,
    )
    return [row[0] for row in rows]


async def known(database: Database) -> set[int]:
    """The servers about which anything is kept."""
    rows = await database.rows(
        "SELECT guild FROM games UNION SELECT guild FROM removals"
        " UNION SELECT CAST(substr(key, length(?1) + 1) AS INTEGER) FROM settings WHERE key LIKE ?1 || '%'",
        GM_ROLE,
    )
    return {row[0] for row in rows}


async def removals(database: Database) -> dict[int, float]:
    """When each server that has removed the bot is due to be deleted."""
    return {row[0]: row[1] for row in await database.rows("SELECT guild, due FROM removals")}


async def add_removal(database: Database, guild: int, now: float, grace: float) -> bool:
    """Schedule a server's deletion, and put its timers off for as long. False if that was already done."""

    def write(sql: Connection) -> bool:
        added = sql.execute("INSERT OR IGNORE INTO removals VALUES (?, ?)", (guild, now + grace))
        if added.rowcount:
            sql.execute(f"UPDATE timers SET due = max(due, ?) + ? WHERE {_IN_SERVER}", (now, grace, guild))
        return bool(added.rowcount)

    return await database.transaction(write)


async def cancel_removal(database: Database, guild: int, now: float) -> bool:
    """Give each timer the time that it had left, and ask for new boards. False if the bot had not been removed."""
    rows = await database.rows("SELECT due FROM removals WHERE guild = ?", guild)
    if not rows:
        return False

    def write(sql: Connection) -> bool:
        deleted = sql.execute("DELETE FROM removals WHERE guild = ?", (guild,))
        if deleted.rowcount:
            [(due,)] = rows
            # A timer that is due sooner was set after the removal, and was never put off.
            sql.execute(f"UPDATE timers SET due = due - ? WHERE due >= ? AND {_IN_SERVER}", (due - now, due, guild))
            sql.execute(
                "INSERT INTO outbox (game, channel) SELECT id, channel FROM games"
                " WHERE guild = ? AND id IN (SELECT game FROM timers)",
                (guild,),
            )
        return bool(deleted.rowcount)

    return await database.transaction(write)


async def delete(database: Database, guild: int) -> None:
    """Delete what is kept about a server besides its games."""

    def write(sql: Connection) -> None:
        sql.execute("DELETE FROM settings WHERE key = ?", (f"{GM_ROLE}{guild}",))
        sql.execute("DELETE FROM removals WHERE guild = ?", (guild,))

    await database.transaction(write)
