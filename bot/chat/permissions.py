"""What the bot needs in a game's channel."""

import discord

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
