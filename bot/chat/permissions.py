"""What the bot needs in a game's channel, and who may open a game there."""

import discord

from bot.chat.interaction import Interaction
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


def invite(client: discord.Client) -> str:
    """The link that adds the bot to a server."""
    return discord.utils.oauth_url(client.application_id or 0, permissions=INVITE)


def missing(granted: discord.Permissions, *, in_thread: bool) -> tuple[list[str], bool]:
    """The names of the permissions that the bot lacks, and whether it can post at all."""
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


async def check_may_open(interaction: Interaction) -> list[str]:
    """Refuse unless this member may open a game here. Returns any warning about what the bot lacks."""
    role = await interaction.client.referee.gm_role(interaction.guild_id or 0)
    if not (interaction.permissions.manage_threads or (role and _has_role(interaction, role))):
        other = f"the <@&{role}> role" if role else "a role that the server picks with `/gm role`"
        raise Refusal(f"Opening a game needs the Manage Threads permission, or {other}.")
    lacking, can_post = missing(interaction.app_permissions, in_thread=isinstance(interaction.channel, discord.Thread))
    obstacle = await _obstacle(interaction) if can_post else f"I am missing: {listed(lacking)}."
    if obstacle:
        raise Refusal(f"I can't post here, so no game was opened. {obstacle}")
    return [f"⚠️ I am missing these permissions here: {listed(lacking)}."] if lacking else []


def _has_role(interaction: Interaction, role: int) -> bool:
    """Whether the member has a role. @everyone has its server's id, and is not listed among their roles."""
    return role == interaction.guild_id or (
        isinstance(interaction.user, discord.Member) and interaction.user.get_role(role) is not None
    )


async def _obstacle(interaction: Interaction) -> str | None:
    """What would stop the bot's posts that its permissions do not show, and what to do about it."""
    bot, thread = interaction.client.user, interaction.channel
    if bot is None or interaction.client.get_guild(interaction.guild_id or 0) is None:
        link = invite(interaction.client)
        return f"This server has my commands, but I am not a member. A manager can [invite me](<{link}>)."
    if not isinstance(thread, discord.Thread) or interaction.app_permissions.manage_threads:
        return None
    if thread.locked:
        return "This thread is locked. Unlock it, and try again."
    if thread.is_private():
        try:
            await thread.fetch_member(bot.id)
        except discord.Forbidden, discord.NotFound:
            return f"I am not in this private thread. Add me by mentioning {bot.mention} here, and try again."
    return None
