"""What each of Discord's errors, and the network's, means for a post."""

from enum import Enum, auto

import aiohttp
import discord

from bot.storage.database import DiskFault

UNKNOWN_CHANNEL, UNKNOWN_MESSAGE, TOO_MANY_EDITS = 10003, 10008, 30046
THREAD_CLOSED = (50083, 160005)
AUTOMOD = (200000, 200001)
TIMED_OUT = (408, 504, 524)  # HTTP statuses
SEND_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)  # a time-out is an OSError


class Failure(Enum):
    TEMPORARY = auto()  # the same post will go through later
    FORBIDDEN = auto()  # no post will go through until someone changes the channel or its permissions
    CHANNEL_DELETED = auto()  # the channel has been deleted
    BAD_POST = auto()  # this post will never go through as it is


def classify(error: Exception) -> Failure:
    """The kind of failure that an error in sending is."""
    if not isinstance(error, discord.HTTPException):
        return Failure.TEMPORARY if isinstance(error, (*SEND_ERRORS, DiskFault)) else Failure.BAD_POST
    if error.code == UNKNOWN_CHANNEL:
        return Failure.CHANNEL_DELETED
    if error.code in THREAD_CLOSED or (error.status in (401, 403, 404) and error.code not in AUTOMOD):
        return Failure.FORBIDDEN
    return Failure.TEMPORARY if error.status >= 500 or error.status in (408, 429) else Failure.BAD_POST


def may_be_the_upload(error: Exception) -> bool:
    """Whether this is how a request fails when its files are too much for the connection."""
    if isinstance(error, discord.HTTPException):
        return error.status in TIMED_OUT
    return isinstance(error, aiohttp.ClientError | OSError)
