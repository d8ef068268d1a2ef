"""Giving new dice to the games of a database that has been put back from a copy.

The original played on after the copy was made, and may have posted the secrets that the copy still has in use.
"""

import logging

from bot.referee.action_context import ActionContext
from bot.referee.committing import Request
from bot.referee.service import Referee
from bot.storage import dice_secrets

NOTICE = (
    "📂 The bot's host has put its games back from a copy, so anything played here since that copy was made is undone. "
    "The dice secrets that were in use may have been seen. They are retired, and a new one has been drawn."
)
log = logging.getLogger(__name__)


async def retire_secrets(referee: Referee) -> None:
    """Replace the secrets of each copied game. Call it at the start, before anything can roll."""
    for game, channel in await dice_secrets.copied_games(referee.database):
        try:
            await referee.act(Request(channel, "retire secrets", match=game), _draw_again)
        except Exception:  # one game that cannot be read must not stop the bot
            log.exception("Game %d could not be given new dice. The next start will try again.", game)
        else:
            await dice_secrets.unmark(referee.database, game)


def _draw_again(context: ActionContext) -> None:
    for turn in sorted(context.match.secrets):
        context.reveal_secret(turn)
    context.commit_to_dice()
    context.announce_permanently(NOTICE, "SecretsRetired")
