"""What is kept about one person, and forgetting it while other people's games go on."""

from compression.zstd import ZstdError
from contextlib import suppress
from functools import partial

from pydantic import ValidationError

from bot.core.errors import Stale
from bot.core.text import count, fit
from bot.referee.action_context import ActionContext
from bot.referee.clock import notify
from bot.referee.committing import Request
from bot.referee.match_info import MatchInfo
from bot.referee.retention import former_players
from bot.referee.seating import seats
from bot.referee.service import Referee
from bot.storage import game_rows, servers, user_ids

LIST_ROOM = 700  # characters


async def summary(referee: Referee, user: int) -> str:
    """The games and settings that `/privacy` lists for a person."""
    games = [
        f"- <#{channel}> {headline}" for channel, headline in await user_ids.matches_naming(referee.database, user)
    ]
    preferences = await notify.load(referee.database, user)
    lines = [
        f"You have a part in {count(len(games), 'game')}{':' if games else '.'}",
        *fit(games, LIST_ROOM, "- … and {} more."),
        f"Your `/notify` settings: {'none' if preferences == notify.Preferences() else preferences}",
    ]
    return "\n".join(lines)


async def forget(referee: Referee, user: int, stand_in_gm: int) -> None:
    """Remove a person's id from every game and setting. `stand_in_gm` is the GM of their games until one takes over."""
    tried: set[int] = set()
    # It looks again, since a game that is moved or restored meanwhile has a new id.
    while games := sorted(set(await user_ids.games_naming(referee.database, user)) - tried):
        tried.update(games)
        for game in games:
            with suppress(Stale):
                await _forget_in_game(referee, game, user, stand_in_gm)
    await user_ids.remove_elsewhere(referee.database, user)
    await game_rows.empty_journal(referee.database)


async def _forget_in_game(referee: Referee, game: int, user: int, stand_in_gm: int) -> None:
    listed = await servers.game(referee.database, game)
    if listed is None:
        return
    try:
        match = await referee.stored(game)
    except ValidationError, ZstdError:  # one game that cannot be read must not keep the id in all the others
        await user_ids.remove_from_game(referee.database, user, game, None)
        return
    if not listed.over and (match.seats_of(user) or match.info.gm == user):
        action = partial(_withdraw, user=user, stand_in_gm=stand_in_gm)
        await referee.act(Request(listed.channel, "forget", match=game), action)
    async with referee.rewriting(listed.channel):
        info = (await referee.stored(game)).info
        _vacate(info, user, stand_in_gm)
        await user_ids.remove_from_game(referee.database, user, game, info.model_dump_json())


def _withdraw(context: ActionContext, user: int, stand_in_gm: int) -> None:
    """Leave an unfinished game, and tell its channel."""
    info = context.match.info
    if info.gm == user:
        info.gm = stand_in_gm
        text = "The GM has left. I will keep the game going until someone with Manage Channels runs `/gm takeover`."
        context.post_and_log(text, "GMLeft")
    if context.match.seats_of(user):
        seats.leave(context, user, anonymously=True)


def _vacate(info: MatchInfo, user: int, stand_in_gm: int) -> None:
    """Take a person out of a match's seats and GM's place, even in a finished game, which a rewind can bring back."""
    for seat in info.seats:
        if seat.user == user:
            seat.user, seat.pace = None, None
    if info.gm == user:
        info.gm = stand_in_gm
    former_players.replace_id(info, user)
