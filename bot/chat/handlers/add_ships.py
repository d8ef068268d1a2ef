"""Adding ships to a fleet, the same whether it comes by command or menu."""

import asyncio
from collections.abc import Sequence
from functools import partial
from itertools import batched

from discord import ui

from bot.chat.components import widgets
from bot.chat.components.custom_id import CustomId
from bot.chat.components.widgets import MOST_ROWS
from bot.chat.interaction import Interaction, act, current_match, picked
from bot.chat.replies.reply import Reply, long_reply
from bot.core.fleets import Pickable
from bot.referee import fleets
from bot.referee.drafting.menus import MOST_OPTIONS


async def add(
    interaction: Interaction,
    side: str | None,
    source: bytes | str | None,
    picks: str | None,
    match_id: int | None = None,
) -> Reply:
    """Add ships to a side's fleet. A pick from the menu shows the menu again, for the next ship."""
    action = partial(fleets.add, user=interaction.user.id, side=side, source=source, picks=picks)
    match, (side, result) = await act(interaction, "fleet add", action, match_id)
    reply = long_reply("\n".join(result.lines), "fleet.txt")
    if result.pick or match_id:
        offers = await asyncio.to_thread(fleets.fleets_of(match.game).offers, match.state, side)
        reply.view = _design_menus(match.id, match.status.sides.index(side), offers)
    return reply


async def pick_design(interaction: Interaction, custom_id: CustomId) -> Reply:
    match = await current_match(interaction, custom_id.match)
    side = match.status.sides[custom_id.argument]
    return await add(interaction, side, None, f"1 {picked(interaction)}", custom_id.match)


def _design_menus(match_id: int, side: int, offers: Sequence[Pickable]) -> ui.View | None:
    """Menus of as many designs as a message has room for. The rest can be typed."""
    menus: list[widgets.Item] = []
    for uploaded, title in ((True, "Add an uploaded design"), (False, "Add a bundled design")):
        designs = [offer for offer in offers if offer.uploaded == uploaded]
        for number, page in enumerate(batched(designs, MOST_OPTIONS, strict=False)):
            prompt = f"{title}, from {page[0].name}" if number else title
            # The text is only there because a message's ids must all differ.
            custom_id = CustomId("muster", match_id, argument=side, texts=("", str(len(menus))))
            options = [widgets.option(offer.name, offer.name, offer.detail) for offer in page]
            menus.append(widgets.menu(prompt, custom_id, options))
    return widgets.view_of(menus[:MOST_ROWS])
