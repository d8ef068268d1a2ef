"""`/gm rewind`: its list of waits, its preview, and the preview's buttons."""

from bot.chat.components import widgets
from bot.chat.components.custom_id import CustomId
from bot.chat.interaction import Interaction, current_match, request
from bot.chat.replies.reply import Reply
from bot.referee.drafting.completions import MOST
from bot.referee.gm_tools import closed_waits, rewind, rewind_preview
from bot.referee.posts import board


async def suggest(interaction: Interaction, typed: str) -> list[tuple[str, str]]:
    waits = await closed_waits.earlier_waits(
        interaction.client.referee, await current_match(interaction), interaction.user.id
    )
    return [
        (closed_waits.label(wait, waits), f"#{wait.number}") for wait in closed_waits.waits_like(waits, typed)[:MOST]
    ]


async def preview(interaction: Interaction, typed: str, match_id: int | None = None) -> Reply:
    match = await current_match(interaction, match_id)
    post = await rewind_preview.preview(interaction.client.referee, match, interaction.user.id, typed)
    return Reply(post.text, widgets.controls(match.id, match.info.wait_number, post.controls))


async def preview_by_button(interaction: Interaction, custom_id: CustomId) -> Reply:
    return await preview(interaction, f"#{custom_id.argument}", custom_id.match)


async def go_back(interaction: Interaction, custom_id: CustomId | None = None) -> Reply:
    """Rewind to the wait that a preview's button names or, for the bare command, by one wait."""
    referee = interaction.client.referee
    if custom_id:
        asked, live = request(interaction, "rewind", custom_id.match), custom_id.action == "replay"
        match = await rewind.go_back(referee, asked, custom_id.argument, custom_id.wait, live=live)
    else:
        match = await rewind.go_back(referee, request(interaction, "rewind"))
    return Reply(f"Rewound. {board.whereabouts(match)}")
