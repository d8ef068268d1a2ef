"""The host's log. It says what failed and where, and never holds a token, a dice secret or a sealed order."""

import logging
import re
import sqlite3
import traceback
from typing import Any

import discord
from pydantic import ValidationError

from bot.core.errors import Refusal
from bot.referee.workers.transfer import WorkerTraceback

LEVELS = ("debug", "info", "warning", "error")


def describe(error: BaseException) -> str:
    """Describe an error for the log. Its own message is left out, since that may quote a secret."""
    name = type(error).__name__
    if isinstance(error, discord.HTTPException):
        fields = re.findall(r"^In ([\w.]+): ", error.text, re.MULTILINE)
        return f"{name}: status {error.status}, code {error.code}" + "".join(f", at {field}" for field in fields[:5])
    if isinstance(error, ValidationError):
        faults = (f"{each['type']} at {'.'.join(map(str, each['loc'])) or 'the top'}" for each in error.errors()[:3])
        return f"{name} in {error.title}: {'; '.join(faults)}"
    safe_attribute = "sqlite_errorname" if isinstance(error, sqlite3.Error) else "strerror"
    detail = getattr(error, safe_attribute, None)
    return f"{name}: {detail}" if detail else name


class RedactingFormatter(logging.Formatter):
    """Formats log records without the bot's token or any exception's own message."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        record = logging.makeLogRecord(vars(record) | {"exc_text": None})
        if record.name == "asyncio":  # its later lines quote the error
            record.msg, record.args = record.getMessage().partition("\n")[0], ()
        return super().format(record).replace(self._token, "[token]")

    def formatException(self, ei: Any) -> str:
        chain: list[BaseException] = []
        error = ei[1]
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        tracebacks = []
        for each in reversed(chain):
            if isinstance(each, WorkerTraceback):
                tracebacks.append(f"Traceback in a worker:\n{each}")
            else:
                frames = "".join(traceback.format_tb(each.__traceback__))
                tracebacks.append(f"Traceback:\n{frames}{describe(each)}")
        return "\nwhich led to\n".join(tracebacks)


def start(level: str, token: str) -> None:
    """Send the log to standard error, from this level up."""
    if level.strip().lower() not in LEVELS:
        raise Refusal(f"AIRBOSS_LOG_LEVEL must be one of: {', '.join(LEVELS)}.")
    number = logging.getLevelNamesMapping()[level.strip().upper()]
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(token))
    # At debug level, discord.py and aiosqlite would log every message and row that passes through them.
    logging.basicConfig(level=max(number, logging.INFO), handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(number)
