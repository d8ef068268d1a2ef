"""Answers that Discord did not deliver, as when an interaction has expired."""

from bot.chat.base import Call
from bot.core.text import shorten
from bot.referee.faults import tell_channel
from bot.referee.posts import MESSAGE_LIMIT, Control, Post


async def keep(call: Call, text: str, *, public: bool) -> None:
    """A private answer waits for the player. The channel's notice is the same whatever was asked or answered."""
    client, channel, user = call.client, call.channel_id or 0, call.user.id
    if public:
        await tell_channel(client.referee, channel, Post(text=shorten(text, MESSAGE_LIMIT)))
        return
    told = (channel, user) in client.unheard
    client.unheard[channel, user] = text
    if not told:
        notice = f"<@{user}>, my answer to you may not have arrived. The button shows it, to you alone."
        post = Post(text=notice, pings=[user], controls=[Control(action="turn", label="Show me")])
        await tell_channel(client.referee, channel, post)


async def hand_over(call: Call) -> None:
    """After the player's next answer in that channel."""
    key = call.channel_id or 0, call.user.id
    if text := call.client.unheard.get(key):
        await call.followup.send(shorten(f"My earlier answer to you:\n{text}", MESSAGE_LIMIT), ephemeral=True)
        call.client.unheard.pop(key, None)
