"""Time zones, by a place's name or as an offset such as UTC+2."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.core.errors import Refusal
from bot.core.text import code, escape, listed, lowered

_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d{1,2})(?::?(00|30|45))?")
_MOST_HOURS = {"+": 14, "-": 12}
_REVERSED_OFFSET = re.compile(r"Etc/GMT([+-]\d+)")  # the database's names for offsets, which have the opposite sign


def clock_of(zone: str) -> tzinfo:
    """The time zone for a name that `find` gave."""
    if offset := _OFFSET.fullmatch(zone.lower()):
        length = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(length if offset[1] == "+" else -length)
    return ZoneInfo(zone)


def shown(zone: str) -> str:
    """A zone's name as a player would write it."""
    reversed_offset = _REVERSED_OFFSET.fullmatch(zone)
    return f"UTC{-int(reversed_offset[1]):+}" if reversed_offset else zone


def like(typed: str) -> list[str]:
    """The zones to suggest for what has been typed."""
    if offset := _offset(typed):
        return [offset]
    wanted = lowered(typed, "_")
    return [zone for zone in _zones() if wanted in zone.lower() and not _REVERSED_OFFSET.fullmatch(zone)]


def find(typed: str) -> str:
    """The one zone that was meant. Part of a name must be whole words, or PT would be Egypt."""
    wanted = lowered(typed, "_")
    if zone := _offset(typed) or next((zone for zone in _zones() if zone.lower() == wanted), None):
        return zone
    zones = like(typed)
    whole = [zone for zone in zones if re.search(rf"(?<![a-z]){re.escape(wanted)}(?![a-z])", zone.lower())]
    if len(whole) == 1:
        return whole[0]
    hint = f"It could be {listed(map(escape, zones), 6)}. " if zones else ""
    raise Refusal(
        f"{code(typed, 60)} is not one time zone. {hint}"
        "Give a city, such as `Europe/London`, or an offset, such as `UTC+2`."
    )


def _offset(typed: str) -> str | None:
    """A typed offset in its stored form, such as UTC+5:30, or None if it is not one."""
    found = _OFFSET.fullmatch(lowered(typed, ""))
    if found is None or int(found[2]) > _MOST_HOURS[found[1]]:
        return None
    minutes = f":{found[3]}" if int(found[3] or 0) else ""
    return f"UTC{found[1]}{int(found[2])}{minutes}"


@cache
def _zones() -> list[str]:
    return sorted(available_timezones())
