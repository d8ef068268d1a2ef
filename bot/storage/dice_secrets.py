"""Finding games by their dice secrets."""

from bot.storage.database import Database

_COPIED = "copied game:"  # with a game's id, a key of the settings
# Run on a copy of the database, whose secrets the original will go on to post.
MARK_COPIED = f"INSERT OR IGNORE INTO settings SELECT '{_COPIED}' || game, '' FROM secrets WHERE NOT revealed"


async def copied_games(database: Database) -> list[tuple[int, int]]:
    """The id and channel of each game that still uses the secrets with which it was copied."""
    rows = await database.rows(
        "SELECT id, channel FROM games WHERE ? || id IN (SELECT key FROM settings)"
        " AND id IN (SELECT game FROM secrets WHERE NOT revealed)",
        _COPIED,
    )
    return [(game, channel) for game, channel in rows]


async def unmark(database: Database, game: int) -> None:
    await database.rows("DELETE FROM settings WHERE key = ?", f"{_COPIED}{game}")


async def in_server(database: Database, guild: int) -> list[tuple[int, str]]:
    """Every secret of a server's games, each after its game's id."""
    rows = await database.rows(
        "SELECT secrets.game, secret FROM secrets JOIN games ON games.id = secrets.game WHERE guild = ?", guild
    )
    return [(game, secret) for game, secret in rows]
