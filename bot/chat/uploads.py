"""Getting files of any size into Discord."""

import asyncio
import gzip
from collections.abc import Sequence
from io import SEEK_END, BytesIO

import discord

from bot.chat.interaction import Interaction

LIMIT = 10 * 1024 * 1024  # bytes in a file, on any server
COMPRESSED = "A file too big for Discord is compressed, as `.gz`. `airboss verify` reads an export as it is."
SPLIT = "One is also in numbered parts: save them all in one folder. Joined in order, they make the `.gz` file."


def size(file: discord.File) -> int:
    return file.fp.seek(0, SEEK_END)


def _contents(file: discord.File) -> bytes:
    file.reset()
    return file.fp.read()


async def compressed_to_fit(file: discord.File, limit: int) -> discord.File:
    """The file, ready to be read from its start, and gzipped if it is over the limit."""
    if size(file) <= limit or file.filename.endswith(".gz"):
        file.reset()
        return file
    packed = await asyncio.to_thread(gzip.compress, _contents(file), compresslevel=6)
    return discord.File(BytesIO(packed), f"{file.filename}.gz")


def _parts(file: discord.File, limit: int) -> list[discord.File]:
    """Split a file into numbered parts of at most `limit` bytes."""
    whole = _contents(file)
    return [
        discord.File(BytesIO(whole[start : start + limit]), f"{file.filename}.{number:03}")
        for number, start in enumerate(range(0, len(whole), limit), 1)
    ]


async def attach(
    interaction: Interaction, files: Sequence[discord.File], message: discord.WebhookMessage | None = None
) -> None:
    """Add files to an answer whose text has gone, since an upload may outlast the first answer's three seconds.

    `message` is that answer, if it was a follow-up. A file's parts each follow in a private message of their own.
    """
    limit = min(LIMIT, interaction.filesize_limit)
    whole, parts, notes = [], [], []
    for original in files:
        file = await compressed_to_fit(original, limit)
        if file is not original:
            notes.append(COMPRESSED)
        if size(file) > limit:
            parts += _parts(file, limit)
            notes.append(SPLIT)
        else:
            file.reset()
            whole.append(file)
    edit = message.edit if message else interaction.edit_original_response
    await edit(attachments=whole)
    if notes:
        await interaction.followup.send(" ".join(dict.fromkeys(notes)), ephemeral=True)
    for part in parts:
        await interaction.followup.send(file=part, ephemeral=True)
