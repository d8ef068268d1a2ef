"""Reading what the bot hands out: dice, backups and reports."""

import hmac
import re
from io import BytesIO

from PIL import Image


def thrown(secret, roll):
    """The derivation in the docs, written afresh."""
    faces, die, depth = [], 0, 0
    identity = "|".join(str(roll[key]) for key in ("turn", "step", "purpose", "unit", "mount", "occurrence"))
    for _ in roll["faces"]:
        digest = hmac.digest(secret.encode(), f"{identity}|{die}|{depth}".encode(), "sha256")
        faces.append(next(byte for byte in digest if byte < 256 - 256 % roll["sides"]) % roll["sides"] + 1)
        die, depth = (die, depth + 1) if roll["rerolls"] and faces[-1] == 6 else (die + 1, 0)
    return faces


async def back_up(server):
    file = (await server.gm.slash("gm backup")).attachments[0]
    return file.filename, await file.read()


async def files(message):
    assert [file.filename for file in message.attachments] == ["replay.gif", "airboss-report.html"]
    gif, page = [await file.read() for file in message.attachments]
    return gif, page.decode()


def frames_in(gif):
    """The test must ask for `real_pictures`."""
    return Image.open(BytesIO(gif)).n_frames


def mapped_turns(page):
    return [int(turn) for turn in re.findall(r'id="turn-(\d+)"><h2>[^<]*</h2><figure>', page)]
