from datetime import UTC, datetime

import pytest

from bot.core.errors import Refusal
from bot.referee.clock import zones
from bot.referee.clock.notify import Preferences

ZONES = {
    "UTC+2": ["GMT+2", "UTC+2", "utc + 2", "+02:00", "GMT+0200", "+2"],
    "UTC-5": ["GMT-5", "UTC−5", "utc –05:00"],
    "UTC+5:30": ["UTC+5:30", "gmt+0530", "+530"],
    "UTC": ["utc"],
    "America/New_York": ["new york", " America/New  York "],
    "Asia/Tokyo": ["TOKYO"],
}


@pytest.mark.parametrize(("typed", "zone"), [(each, zone) for zone, typed in ZONES.items() for each in typed])
def test_zones_as_people_write_them(typed, zone):
    assert zones.find(typed) == zone
    assert zone in zones.like(typed)


@pytest.mark.parametrize("typed", ["PT", "AST", "2", "UTC+15", "GMT-13", "UTC+5.30", "America", "Mars", " "])
def test_a_zone_is_never_guessed(typed):
    with pytest.raises(Refusal, match="not one time zone"):
        zones.find(typed)


@pytest.mark.parametrize(("typed", "hour", "minute"), [("GMT+2", 20, 0), ("GMT-2", 0, 0), ("UTC-3:30", 1, 30)])
def test_quiet_starts_at_ten_by_that_offset(typed, hour, minute):
    preferences = Preferences(zone=zones.find(typed))
    start = datetime(2030, 1, 1, hour, minute, tzinfo=UTC).timestamp()
    assert (preferences.is_quiet(start - 60), preferences.is_quiet(start)) == (False, True)


def test_the_databases_backward_names_are_not_offered_and_are_shown_as_what_they_are():
    assert not [zone for zone in zones.like("gmt") if zone.startswith(("Etc/GMT+", "Etc/GMT-"))]
    assert "UTC-2" in str(Preferences(zone="Etc/GMT+2"))
