"""Keeping work on somebody's backup out of the bot's own process."""

import logging
from collections.abc import Callable

from bot.core.errors import BadFile
from bot.referee.workers import WORKERS, OutOfMemory, OutOfTime, Unfinished

MOST_SECONDS = 180  # the largest game allowed needs about 20
log = logging.getLogger(__name__)


def isolated[*Arguments, Result](function: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
    """Run it in a worker, and refuse the backup unless it finishes within the limits."""
    try:
        return WORKERS.run(function, *arguments, seconds=MOST_SECONDS)
    except BadFile as refusal:
        for crash in getattr(refusal, "__notes__", ()):
            log.info("A backup failed its trial.\n%s", crash)
        raise
    except OutOfTime:
        cause = f"it takes too long to play, over {MOST_SECONDS} seconds"
    except OutOfMemory:
        cause = f"it takes too much memory, over {WORKERS.most_memory // 10**6} MB"
    except Unfinished:
        log.warning("A worker died while it read a backup.", exc_info=True)
        cause = "the process that was reading it crashed. Try once more"
    raise BadFile(f"The backup can't be used: {cause}.")
