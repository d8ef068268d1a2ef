"""Lists of games: a channel's, old and new, and those that wait for one player."""

import re

from bot.core.errors import Refusal
from bot.core.text import code, count, plain, tidy
from bot.referee.match import Match
from bot.referee.posts.board import when
from bot.referee.service import Referee
from bot.storage import games


async def _numbered(referee: Referee, channel: int) -> list[tuple[int, str]]:
    """Each game's number in its channel, and its headline, the newest first."""
    found = await games.in_channel(referee.database, channel)
    return [(number, headline) for number, (_, headline) in enumerate(found, 1)][::-1]


async def in_channel(referee: Referee, channel: int) -> str:
    """The text of `/game list`."""
    lines = [f"`{number}` {headline}" for number, headline in await _numbered(referee, channel)]
    if not lines:
        return "No game has been opened in this channel."
    return "\n".join([*lines, "-# Give a number as the `game` of `/game report`, `/game export` or `/fleet export`."])


async def games_like(referee: Referee, channel: int, typed: str) -> list[tuple[str, str]]:
    """Autocomplete for a game's number, as labels and values."""
    labels = [(f"{number} · {plain(headline)}", str(number)) for number, headline in await _numbered(referee, channel)]
    return [(label, value) for label, value in labels if typed.strip().casefold() in label.casefold()]


async def by_number(referee: Referee, channel: int, typed: str | None) -> Match:
    """The game with this number in the channel's list or, with none typed, the newest."""
    newest = await referee.match(channel)
    if typed is None:
        return newest
    found = await games.in_channel(referee.database, channel)
    number = re.match(r"\s*(?:game)?\s*#?(\d{1,9})\b", tidy(typed).lower())
    if not (number and 1 <= int(number[1]) <= len(found)):
        had = count(len(found), "game")
        raise Refusal(f"This channel has had {had}, and {code(typed, 40)} is not the number of one. See `/game list`.")
    match_id, _ = found[int(number[1]) - 1]
    return await referee.by_id(channel, match_id)


async def awaiting(referee: Referee, guild: int, user: int) -> str:
    """The text of `/game waiting`: the server's games that wait for this player."""
    lines = []
    for channel, headline, due in await games.awaiting(referee.database, guild, user):
        deadline = f"Due {when(due)}." if due else "No deadline."
        lines.append(f"<#{channel}> {headline}. {deadline}")
    return "\n".join(lines) or "No game on this server is waiting for you."
