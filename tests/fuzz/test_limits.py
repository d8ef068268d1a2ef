"""The limits: that the page has the real ones, and that passing them costs little."""

import asyncio
import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.core import files
from bot.core.errors import BadFile
from bot.core.scenarios import MOST_TURNS
from bot.games.campaign import scenario as campaign
from bot.games.campaign import ship_lists
from bot.games.campaign.rules import fleets as war
from bot.games.fullthrust import designs
from bot.games.fullthrust import scenario as fullthrust
from bot.games.fullthrust.fleets.limits import MOST_SYSTEMS_IN_ALL, MOST_UNITS
from bot.games.fullthrust.fleets.readers import contents, fleet_manager, share_code
from bot.games.starfighter import scenario as starfighter
from bot.referee import scenarios
from bot.referee.backups import backup
from bot.referee.backups.reading import unpack
from bot.referee.drafting import lines
from bot.referee.gm_tools import edits
from bot.referee.play import house_rolls
from bot.referee.records import verify
from bot.referee.seating import seats
from bot.referee.workers import pool, process
from bot.storage import games, outbox
from tests.fuzz.largest import LARGEST
from tests.fuzz.outsize import CASES
from tests.fuzz.tables import BATTLES, backed_up

ROOT = Path(__file__).parents[2]
SCENARIOS = fullthrust.Scenario, starfighter.Scenario, campaign.Scenario


def most(field, *models, inside=()):
    """The bound that these models share."""
    found = set()
    for model in models:
        schema = model.model_json_schema()["properties"][field]
        schema = schema.get("anyOf", [schema])[0]
        for step in inside:
            schema = schema[step]
        found |= {value for key, value in schema.items() if key in ("maximum", "maxLength", "maxItems")}
    [bound] = found
    return bound


def test_the_page_has_the_real_limits():
    rows = re.findall(r"^\| ([^|]*) \| ([\d,]+) \|$", (ROOT / "docs/limits.md").read_text(encoding="utf-8"), re.M)
    sides = fullthrust.SideEntry, starfighter.SideEntry, campaign.RaceEntry, campaign.WorldEntry
    assert most("races", campaign.Scenario) == most("sides", *SCENARIOS[:2])
    assert most("alliance", campaign.RaceEntry) == most("name", *sides)
    assert most("turns", *SCENARIOS) == MOST_TURNS
    assert {what: int(figure.replace(",", "")) for what, figure in rows} == {
        "Order lines at once, counting `all` once for each unit": lines.MOST_LINES,
        "Characters of orders at once": lines.MOST_CHARACTERS,
        "Characters in one line": lines.LONGEST_LINE,
        "Lines in one `/gm edit`": edits.MOST_LINES,
        "Characters in its reason": edits.LONGEST_REASON,
        "Dice in a `/roll`, and sides on each": house_rolls.MOST,
        "Bytes in a TOML file or an orders file": files.MOST_BYTES,
        "Bytes in a JSON fleet file": files.MOST_FLEET_BYTES,
        "Levels of nesting in either": files.MOST_DEPTH,
        "Digits in a whole number": files.MOST_DIGITS,
        "Values in a JSON fleet file, or in one line of a backup": files.MOST_VALUES,
        "Objects among those values": files.MOST_TABLES,
        "Designs in a file": contents.MOST_DESIGNS,
        "Characters in a Fleet Manager design, its notes and layout aside": fleet_manager.LONGEST_DESIGN,
        "Characters in a share code": share_code.MOST_CHARACTERS,
        "Characters that it unpacks to": share_code.MOST_INFLATED,
        "Bytes in an export given to `airboss verify`": verify.MOST_BYTES,
        "Unfinished games on a server": games.MOST_GAMES,
        "Days that an idle game counts towards that": games.IDLE_DAYS,
        "Sides": most("sides", *SCENARIOS[:2]),
        "Players on a side": seats.MOST_PLAYERS,
        "Turns": MOST_TURNS,
        "Characters in a game's name": most("name", *SCENARIOS),
        "Characters in the name of a side, an alliance or a world": most("name", *sides),
        "Characters in the name of a ship or a fleet": most(
            "name", fullthrust.ShipEntry, starfighter.CraftEntry, campaign.FleetEntry
        ),
        "Ships and fighter groups": MOST_UNITS,
        "Systems on all of its ships": MOST_SYSTEMS_IN_ALL,
        "A design's mass": most("mass", designs.Design),
        "Its systems": designs.MOST_SYSTEMS,
        "Its hull boxes": most("hull", designs.Design),
        "Its layers of armour": most("armour", designs.Design),
        "Boxes in a layer": most("armour", designs.Design, inside=["items"]),
        "Its thrust": most("thrust", designs.Design),
        "Craft": starfighter.MOST_CRAFT,
        "Hexes along the board": most("board", starfighter.Scenario, inside=["prefixItems", 0]),
        "Ships": war.MOST_SHIPS,
        "Columns of hexes": most("map", campaign.Scenario, inside=["prefixItems", 0]),
        "Rows of hexes": most("map", campaign.Scenario, inside=["prefixItems", 1]),
        "Ships in an unbreakable group": ship_lists.MOST_IN_A_GROUP,
        "Classes in a list": campaign.MOST_CLASSES,
        "A race's fleets": war.MOST_FLEETS,
        "A race's worlds": most("worlds", campaign.RaceEntry),
        "Bases and defence units in a hex": war.MOST_FIXED,
        "Bytes in the file": backup.MOST_BYTES,
        "Bytes unpacked": backup.MOST_INFLATED,
        "Lines": backup.MOST_LINES,
        "Bytes in a line": backup.MOST_LINE,
        "Seconds to read it and try it out": pool.MOST_SECONDS,
        "Bytes of memory for that": process.MOST_MEMORY,
    }


@pytest.mark.parametrize("game", LARGEST)
def test_the_largest_game_opens(game):
    assert scenarios.open_match(LARGEST[game].encode(), 0, 0, 0)[0].game.id == game


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
def test_input_past_a_limit_is_refused_under_caps_on_memory_and_time():
    child = subprocess.run([sys.executable, "-m", "tests.fuzz.outsize"], capture_output=True, text=True, cwd=ROOT)
    said = {each["case"]: each["said"] for each in map(json.loads, child.stdout.splitlines())}
    assert child.returncode == 0, f"it died at {list(CASES)[len(said) :][:1]}: {child.stderr[-500:]}"
    assert {case: said[case] for case, (_, why) in CASES.items() if not re.search(why, said[case] or "")} == {}


@pytest.mark.parametrize(
    ("name", "pieces", "change"),
    [
        ("patrol", "tokens", {"at": [1e6, 0]}),
        ("patrol", "tokens", {"heading": 1e300}),
        ("patrol", "tokens", {"side": 2}),
        ("narrow-front", "stacks", {"at": [6, 1]}),
        ("narrow-front", "stacks", {"strength": 10**400}),
        ("narrow-front", "sectors", {"supplies": [-1]}),
    ],
)
def test_a_backup_whose_replay_could_not_be_drawn_is_refused(monkeypatch, name, pieces, change):
    monkeypatch.setattr("bot.referee.backups.smoke_test.try_position", lambda _: None)
    file = [json.loads(line) for line in gzip.decompress(asyncio.run(backed_up(BATTLES[name], 0))).splitlines()]
    next(line["frame"] for line in file if line["is"] == "frame")["map"][pieces][0] |= change
    with pytest.raises(BadFile, match="a map of its replay"):
        unpack(gzip.compress("\n".join(map(json.dumps, file)).encode()))


async def test_a_full_server_opens_no_game_until_one_ends_goes_or_lies_idle(server, monkeypatch):
    monkeypatch.setattr(games, "MOST_GAMES", 2)
    first, second, *spare = (server.guild.create_text_channel(f"game-{number}") for number in range(5))

    async def opens(channel):
        return "is open" in (await server.open("patrol", channel=channel)).content

    assert [await opens(first), await opens(second)] == [True, True]
    file = await (await server.gm.slash("gm backup", channel=second)).attachments[0].read()
    for refusal in (await server.open("patrol"), await server.gm.slash("gm restore", file=("game.gz", file))):
        assert all(words in refusal.content for words in ("2 unfinished games", "`/gm end`", f"<#{first.id}>"))
    assert "is open" in (await server.neighbour(0).gm.slash("game new", scenario="patrol")).content

    await server.gm.confirm("gm end", channel=first)
    assert [await opens(spare[0]), await opens(spare[1])] == [True, False]
    await outbox.abandon(server.env.bot.referee.database, second.id)
    assert [await opens(spare[1]), await opens(spare[2])] == [True, False]
    referee = server.env.bot.referee
    later = referee.clock() + 86_400 * games.IDLE_DAYS + 1
    monkeypatch.setattr(referee, "clock", lambda: later)
    assert await opens(spare[2])
