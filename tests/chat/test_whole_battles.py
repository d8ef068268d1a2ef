import random
import re
from collections import Counter

import pytest

from tests.chat.harness import buttons, menus, values
from tests.chat.scenarios import armada

COMMANDS = {"1A": "orders", "2C": "orders", "3A": "declare", "3B": "declare", "4A": "activate", "5A": "orders"}


def position(server):
    found = re.search(r"Turn (\d+) of \d+, step (\w\w): ([^*]*)", server.board().content)
    return (int(found[1]), found[2], found[3]) if found else None


async def test_carrier_strike_is_played_to_its_end_with_typed_orders_at_live_pace(server):
    await server.begin("carrier-strike", pace="live")
    restarted = False
    while here := position(server):
        turn, step, title = here
        command = "declare" if title == "parting shots" else COMMANDS[step]
        for player in server.awaited():
            # Type out what the draft suggests, so that every line goes through the notation.
            lines = re.findall(r"▫️ `(.*?)`", await player.say("turn"))
            typed = "; ".join(lines[:1] if step == "4A" else lines).lower()
            assert "❌" not in await player.say(command, text=typed)
            if (turn, step) == (3, "2C") and not restarted:
                restarted = True
                await server.restart()
                assert f"✏️ `{lines[0]}`" in await player.say("turn")
            if step != "4A":
                await player.slash("ready")

    record = await server.export()
    assert restarted
    assert record["over"]
    assert {"Launched", "SalvoPlaced", "Declared", "CraftHit", "ShipHit", "Destroyed"} <= {
        e["kind"] for e in record["events"]
    }
    assert "🏁" in "".join(post.content for post in server.posts()[-3:])
    assert len(server.channel.pinned_messages()) == 1


@pytest.mark.parametrize(("pace", "most_waits"), [("standard", 3), ("express", 1)])
async def test_waits_taps_and_posts_in_every_turn(server, pace, most_waits):
    await server.begin("carrier-strike", pace=pace)
    waits, taps, posts = Counter(), Counter(), Counter()
    while here := position(server):
        turn, before = here[0], len(server.posts())
        ping = server.posts()[-1]
        assert server.pinged(ping) == {player.id for player in server.awaited()}
        for player in server.awaited():
            await player.click(await player.click(ping, "Take my turn"), "Ready")
            taps[turn, player.id] += 2
        waits[turn] += 1
        posts[turn] += len(server.posts()) - before
    assert max(waits.values()) == most_waits
    assert max(taps.values()) <= 6
    assert max(posts.values()) <= 4


async def test_a_whole_battle_is_played_with_buttons_and_menus_alone(server):
    chance = random.Random(1)
    await server.open("carrier-strike", pace="standard")
    for player, label in ((server.blue, "Join Blue"), (server.red, "Join Red"), (server.gm, "Start")):
        await player.click(server.board(), label)
    picked = set()
    while position(server):
        ping = server.posts()[-1]
        for player in server.awaited():
            panel = await player.click(ping, "Take my turn")
            slot = chance.choice([value for value in values(panel, "unit") if value[0] != ">"])
            panel = await player.select(panel, "unit", slot)
            menu = chance.choice(list(menus(panel))[1:])
            line = chance.choice([value for value in values(panel, menu) if value[0] != ">"])
            panel = await player.select(panel, menu, line)
            assert "❌" not in panel.content
            assert f"✏️ `{line.split()[0]} " in panel.content or line == "break clear"
            picked.add(slot.split()[0])
            await player.click(panel, "Ready")
    assert {"orders", "missions", "activation"} <= picked
    assert "game is over" in server.board().content


@pytest.mark.usefixtures("real_pictures")
async def test_one_person_plays_the_computer(server):
    await server.open(pace="standard")
    await server.gm.slash("game join", side="Blue")
    await server.gm.slash("game computer")
    await server.gm.slash("game start")
    await server.play_until("game is over")
    shooters = {roll["unit"] for roll in (await server.export())["rolls"] if roll["purpose"] == "fire"}
    assert {"B1", "R1"} <= shooters


@pytest.mark.usefixtures("real_pictures")
async def test_forty_ships_and_forty_groups_a_side(server):
    await server.begin(armada(40), pace="standard")
    panel = await server.blue.slash("turn")
    assert "Ready" in buttons(panel)
    first_page = values(panel, "unit")
    second_page = values(await server.blue.select(panel, "unit", first_page[-1]), "unit")
    assert set(first_page[:-1] + second_page[:-1]) == {f"orders B{number}" for number in range(1, 41)}
    assert len(await server.blue.complete("orders", "text", "")) == 25
    assert "R40: " in await server.blue.say("unit", unit="B40")

    await server.play_until("Turn 2")
    *_, first_part, last_part = server.posts()
    assert first_part.content.startswith("### Turn 1")
    assert not first_part.attachments
    assert [file.filename for file in last_part.attachments] == ["map.png", "report.txt"]
    assert "unscreened" in (await last_part.attachments[1].read()).decode()
    assert (await server.blue.slash("log", turn=1)).attachments[0].filename == "log.txt"


@pytest.mark.parametrize("scenario", ["iron-rain", "plasma-tide", "living-ships", "torpedo-strike"])
@pytest.mark.usefixtures("real_pictures")
async def test_aliens_and_ordnance_are_played_from_the_panel(server, scenario):
    await server.begin(scenario, pace="express")
    for player, tag in zip((server.blue, server.red), await flagships(server), strict=True):
        assert (await player.slash("unit", unit=tag)).attachments
    await server.play_until("game is over")
    record = await server.export()
    assert record["over"]
    assert any(event["kind"] == "ShipHit" for event in record["events"])


async def flagships(server):
    first = {}
    for unit in (await server.export())["units"]:
        first.setdefault(unit["side"], unit["tag"])
    return first.values()
