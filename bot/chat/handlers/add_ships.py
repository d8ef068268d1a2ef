"""Adding ships to a fleet, the same whether it comes by command or menu."""

import asyncio
from functools import partial

from bot.chat import components
from bot.chat.interaction import Interaction, request
from bot.chat.replies.reply import Reply, long_reply
from bot.referee import fleets


async def add(
    interaction: Interaction,
    side: str | None,
    source: bytes | str | None,
    picks: str | None,
    match_id: int | None = None,
) -> Reply:
    """A pick from the menu keeps the menu, for the next."""
    action = partial(fleets.add, user=interaction.user.id, side=side, source=source, picks=picks)
    match, (side, receipt) = await interaction.client.referee.act(request(interaction, "fleet add", match_id), action)
    reply = long_reply("\n".join(receipt.lines), "fleet.txt")
    if receipt.pick or match_id:
        offers = await asyncio.to_thread(fleets.fleets_of(match.game).offers, match.state, side)
        reply.view = components.designs(match.id, match.status.sides.index(side), offers)
    return reply
