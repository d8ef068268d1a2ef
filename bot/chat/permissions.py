"""What the bot needs in a game's channel, and who may open a game there."""

import discord

from bot.chat.base import Call
from bot.core.errors import Refusal
from bot.core.text import listed

INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
    pin_messages=True,
)


def missing(granted: discord.Permissions, *, in_thread: bool) -> tuple[list[str], bool]:
    """The names of those that are lacking, and whether the bot can post at all."""
    sending, other = "send_messages", "send_messages_in_threads"
    if in_thread:
        sending, other = other, sending
    # discord.py lists View Channel under its old name.
    needed = [
        "view_channel" if name == "read_messages" else name for name, wanted in INVITE if wanted and name != other
    ]
    lacking = [name for name in needed if not getattr(granted, name)]
    names = [name.replace("_", " ").title().replace(" In ", " in ") for name in lacking]
    return names, not {"view_channel", sending} & set(lacking)


async def check_may_open(call: Call) -> list[str]:
    """Refuses, or else gives any warning about what the bot lacks here."""
    role = await call.client.referee.gm_role(call.guild_id or 0)
    has_role = role is not None and isinstance(call.user, discord.Member) and call.user.get_role(role)
    if not (call.permissions.manage_threads or has_role):
        other = f"the <@&{role}> role" if role else "a role that the server picks with `/gm role`"
        raise Refusal(f"Opening a game needs the Manage Threads permission, or {other}.")
    lacking, can_post = missing(call.app_permissions, in_thread=isinstance(call.channel, discord.Thread))
    if not can_post:
        raise Refusal(f"I can't post here, so no game was opened. I am missing: {listed(lacking)}.")
    return [f"⚠️ I am missing these permissions here: {listed(lacking)}."] if lacking else []
