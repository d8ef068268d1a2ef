"""What a handler returns, to be shown to the player."""

from collections.abc import Sequence
from dataclasses import dataclass

import discord

from bot.chat.files import text_file
from bot.core.text import plain
from bot.referee.pictures import PictureSource
from bot.referee.posts.post import MESSAGE_LIMIT


@dataclass(slots=True)
class Reply:
    text: str = ""
    view: discord.ui.View | None = None
    picture: PictureSource | None = None  # drawn after the text has gone
    files: Sequence[discord.File] = ()
    modal: discord.ui.Modal | None = None
    public: bool = False
    is_panel: bool = False  # its picture is a preview, which the player's next one makes needless


def long_reply(text: str, name: str) -> Reply:
    """A reply of any length. Text too long for a message is cut, and attached whole as the file `name`."""
    if len(text) <= MESSAGE_LIMIT:
        return Reply(text)
    start = text[: MESSAGE_LIMIT - 50].rpartition("\n")[0]
    return Reply(f"{start}\n… The rest is in the file.", files=[text_file(name, plain(text) + "\n")])
