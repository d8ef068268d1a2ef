"""Games whose channel has been deleted: they wait for nobody until they are moved to another."""

from bot.core.errors import Refusal, Stale
from bot.core.text import escape
from bot.referee.action_context import ActionContext
from bot.referee.committing import Request
from bot.referee.match import Match
from bot.referee.play import flow
from bot.referee.service import Referee
from bot.storage import outbox, servers
from bot.storage.servers import ListedGame


async def mark_deleted(referee: Referee, channel: int) -> None:
    """Stop the games of a channel that has been deleted."""
    async with referee.rewriting(channel):
        await outbox.abandon(referee.database, channel)


def may_recover(game: ListedGame, user: int, *, manages_server: bool) -> bool:
    """Whether a person may recover a game. Its channel may have been private, so managing another is not enough."""
    return manages_server or user == game.gm


async def find(referee: Referee, game: int, guild: int | None, user: int, *, manages_server: bool) -> Match:
    """A deleted channel's game, for someone in its own server who may recover it."""
    listed = await servers.game(referee.database, game)
    if listed is None or listed.guild != guild or not listed.channel_deleted:
        raise Stale("That game has already been moved or deleted.")
    if not may_recover(listed, user, manages_server=manages_server):
        raise Refusal(f"Only that game's GM, <@{listed.gm}>, or someone with Manage Server can recover it.")
    return await referee.by_id(listed.channel, game)


async def move(referee: Referee, request: Request, match: Match) -> Match:
    """Bring the game to the request's channel, with the same seats, drafts, dice and history."""

    def arrive(context: ActionContext) -> None:
        text = (
            f"📂 <@{request.user}> has moved **{escape(match.status.name)}** here from a deleted channel. "
            "`/log` has all that has happened in it."
        )
        if context.match.info.phase == "playing":
            flow.restart_clock(context)
            context.announce_permanently(text, "ChannelChanged")
            context.state_changed = True  # so that the post has the map
        else:
            context.post_and_log(text, "ChannelChanged")

    return await referee.move(request, match, arrive)
