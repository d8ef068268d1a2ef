"""`/gm rewind`: its list of waits, its preview, and the preview's buttons."""

from bot.chat import components
from bot.chat.base import Call, game_here, request
from bot.chat.components import Address
from bot.chat.replies import Reply
from bot.referee.drafting.completions import MOST
from bot.referee.gm_tools import closed_waits, rewind, rewind_preview
from bot.referee.posts import board


async def suggest(call: Call, typed: str) -> list[tuple[str, str]]:
    waits = await closed_waits.earlier_waits(call.client.referee, await game_here(call), call.user.id)
    return [
        (closed_waits.label(wait, waits), f"#{wait.number}") for wait in closed_waits.waits_like(waits, typed)[:MOST]
    ]


async def preview(call: Call, typed: str, match_id: int | None = None) -> Reply:
    match = await game_here(call, match_id)
    post = await rewind_preview.preview(call.client.referee, match, call.user.id, typed)
    return Reply(post.text, components.controls(match.id, match.info.wait_number, post.controls))


async def step(call: Call, at: Address) -> Reply:
    return await preview(call, f"#{at.number}", at.match)


async def go_back(call: Call, at: Address | None = None) -> Reply:
    referee, asked = call.client.referee, request(call, "rewind", at.match if at else None)
    if at:
        match = await rewind.go_back(referee, asked, at.number, at.wait, live=at.action == "replay")
    else:
        match = await rewind.go_back(referee, asked)
    return Reply(f"Rewound. {board.whereabouts(match)}")
