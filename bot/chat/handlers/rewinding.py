"""`/gm rewind`: its list of waits, its preview, and the preview's buttons."""

from bot.chat import components
from bot.chat.components import CustomId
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
    return Reply(post.text, components.controls(match.id, match.info.wait_number, post.controls))


async def step(interaction: Interaction, custom_id: CustomId) -> Reply:
    return await preview(interaction, f"#{custom_id.number}", custom_id.match)


async def go_back(interaction: Interaction, custom_id: CustomId | None = None) -> Reply:
    referee, asked = interaction.client.referee, request(interaction, "rewind", custom_id.match if custom_id else None)
    if custom_id:
        match = await rewind.go_back(
            referee, asked, custom_id.number, custom_id.wait, live=custom_id.action == "replay"
        )
    else:
        match = await rewind.go_back(referee, asked)
    return Reply(f"Rewound. {board.whereabouts(match)}")
