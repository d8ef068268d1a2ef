"""Starfighter through the real bot."""

import hashlib
import re
from collections import Counter
from itertools import groupby

import pytest

from tests.chat.harness import menu, parts
from tests.chat.records import thrown


def mission(turns=20, **sides):
    """Each craft is "TAG COLUMN ROW FACING"."""
    text = f'game = "starfighter"\nname = "Test"\nturns = {turns}\n'
    for side, craft in sides.items():
        text += f'[[sides]]\nname = "{side}"\n'
        for tag, column, row, facing in map(str.split, craft):
            text += f'[[sides.craft]]\ntag = "{tag}"\nat = [{column}, {row}]\nfacing = "{facing}"\n'
    return text


# R1 is tailed, so it moves first.
PURSUIT = mission(Blue=["B1 5 5 N"], Red=["R1 5 7 N"])


def position(server):
    found = re.search(r"Turn (\d+) of \d+, step (\d)", server.board().content)
    return (int(found[1]), found[2]) if found else None


async def events(server, kind):
    return [event for event in (await server.export())["events"] if event["kind"] == kind]


async def test_two_players_type_a_patrol_to_its_end_with_one_wait_for_each_run_of_moves(server):
    await server.begin("patrol", pace="standard")
    waits = []
    while here := position(server):
        for player in server.awaited():
            lines = re.findall(r"▫️ `(.*?)`", await player.say("turn"))
            lines = [line for line in lines if here[1] == "3" or "throttle" in line]
            assert "❌" not in await player.say("orders", text="; ".join(lines).lower())
            if not waits and player is server.blue:
                await server.restart()
                assert f"✏️ `{lines[0]}`" in await player.say("turn")
            waits.append((*here, [line.split()[0] for line in lines]))
            await player.slash("ready")

    record = await server.export()
    assert (record["over"], record["game"]) == (True, "starfighter")
    assert {step for _, step, _ in waits} == {"2", "3"}
    runs = groupby(await events(server, "Moved"), lambda move: (move["turn"], move["craft"][0]))
    runs = [(turn, "3", [move["craft"] for move in run]) for (turn, _), run in runs]
    assert [wait for wait in waits if wait[1] == "3"] == runs
    assert any(len(craft) == 2 for _, _, craft in runs)
    secrets = {hashlib.sha256(entry["secret"].encode()).hexdigest(): entry["secret"] for entry in record["dice"]}
    assert {roll["purpose"] for roll in record["rolls"]} == {"initiative", "fire", "damage"}
    assert all(roll["faces"] == thrown(secrets[roll["hash"]], roll) for roll in record["rolls"])


@pytest.mark.rule("SF-5")
@pytest.mark.parametrize(("pace", "wingman"), [("express", False), ("standard", True)])
async def test_one_person_runs_the_gauntlet(server, pace, wingman):
    await server.open("gauntlet", pace=pace)
    await server.gm.slash("game join", side="Blue")
    await server.gm.slash("game computer")
    if wingman:
        await server.gm.slash("game computer", units="B2")
    await server.gm.slash("game start")
    drafted = re.findall(r"(?:▫️|⚙️) `(\w+)", await server.gm.say("turn"))
    assert set(drafted) == ({"B1"} if wingman else {"B1", "B2"})
    waits = Counter()
    while here := position(server):
        waits[here[0]] += 1
        await server.gm.slash("ready")
    record = await server.export()
    assert record["over"]
    assert max(waits.values()) == (2 if wingman else 1)
    rolled = {roll["unit"] for roll in record["rolls"] if roll["purpose"] == "throttle"}
    assert {"B2", "R1"} <= rolled
    assert "B1" not in rolled


async def test_at_express_pace_an_intention_follows_the_enemy_and_the_shot_fires_itself(server):
    await server.begin(mission(Blue=["B1 5 5 N"], Red=["R1 5 6 N"]), pace="express")
    assert "✏️ `B1 tail R1`" in await server.blue.say("plan", text="B1 throttle high; B1 get on R1's tail")
    await server.red.slash("plan", text="R1 throttle high; R1 F R F")
    await server.ready_all()
    assert position(server) == (2, "2")
    # R1 turned at 5,7 and is now at 6,7. Turning in that same hex is the only way to get behind it.
    assert [move["path"] for move in await events(server, "Moved")] == [["F", "R", "F"], ["F", "F", "R"]]
    assert [(shot["firer"], shot["target"]) for shot in await events(server, "Fired")] == [("B1", "R1")]


@pytest.mark.parametrize(("plan", "targets"), [("", ["R1"]), ("B1 fire R2", ["R2"]), ("B1 hold fire", [])])
async def test_at_standard_pace_a_choice_of_target_falls_to_the_plan_or_doctrine(server, plan, targets):
    await server.begin(mission(Blue=["B1 5 5 N"], Red=["R1 5 7 N", "R2 5 9 N"]), pace="standard")
    await server.blue.slash("doctrine", topic="target", answer="nearest")
    await server.blue.slash("plan", text=f"B1 high; B1 FFFF; {plan}")
    await server.red.slash("plan", text="R1 high; R1 FFFF; R2 high; R2 FFFF")
    await server.ready_all()
    assert position(server) == (2, "2")
    assert [shot["target"] for shot in await events(server, "Fired")] == targets


async def test_at_live_pace_the_player_picks_the_target(server):
    await server.begin(mission(Blue=["B1 5 5 N"], Red=["R1 5 7 N", "R2 5 9 N"]), pace="live")
    await server.blue.slash("plan", text="B1 high; B1 FFFF")
    await server.red.slash("plan", text="R1 high; R1 FFFF; R2 high; R2 FFFF")
    await server.ready_all()
    assert (position(server), server.awaited()) == ((1, "4"), [server.blue])
    await server.blue.slash("activate", text="B1 fire R2")
    assert [shot["target"] for shot in await events(server, "Fired")] == ["R2"]


@pytest.mark.usefixtures("real_pictures")
async def test_the_panel_lists_every_move_with_its_end_and_its_shot(server):
    await server.begin(PURSUIT, pace="standard")
    await server.blue.slash("orders", text="B1 throttle low")
    await server.red.slash("plan", text="R1 throttle low; R1 F F F")
    await server.ready_all()
    panel = await server.blue.select(await server.blue.slash("turn"), "unit", "move B1")
    assert {option["value"]: option["description"] for option in menu(panel, "Move")["options"]} == {
        "B1 F F F": "to 5,8 facing N; may shoot R1 (≈2 hits)",
        "B1 F L": "to 5,6 facing NW",
        "B1 F R": "to 5,6 facing NE",
    }
    assert "(preview)" in panel.attachments[0].description
    await server.blue.click(await server.blue.select(panel, "Move", "B1 F L"), "Ready")
    assert (await server.unit("B1"))["facing"] == "NW"


@pytest.mark.rule("SF-4")
async def test_a_sealed_throttle_or_intention_changes_nothing_that_blue_sees(server, seeded_dice):
    views = []
    for number, lines in enumerate(["R1 throttle low; R1 evade", "R1 throttle ab; R1 tail B1; R1 hold fire"]):
        seeded_dice()
        server.channel = server.guild.create_text_channel(f"game-{number}")
        await server.begin(PURSUIT, pace="express")
        assert "❌" not in await server.red.say("plan", text=lines)
        await server.red.slash("ready")
        seen = [message.content for message in (*server.posts(), server.board())]
        asks = [(name, {}) for name in ("turn", "status", "map", "log", "game export")]
        for name, options in [*asks, ("unit", {"unit": "R1"}), ("plan", {"text": "B1 chase R1; R1 clear"})]:
            reply = await server.blue.slash(name, **options)
            seen += [reply.content, [part.get("options") for part in parts(reply)]]
            seen += [(file.description, await file.read()) for file in reply.attachments]
        views.append([*seen, await server.blue.complete("plan", "text", "B1 ")])
    assert views[0] == views[1]


async def test_a_deadline_runs_the_draft_and_a_rewind_takes_it_back(server):
    await server.begin(PURSUIT, pace="standard")
    await server.red.slash("orders", text="R1 throttle low")
    await server.wait(hours=24)
    assert (position(server), server.awaited()) == ((1, "3"), [server.red])
    before = await server.export()
    await server.red.slash("orders", text="R1 F L")
    await server.wait(hours=24)
    assert ((await server.unit("R1"))["at"], server.awaited()) == ([5, 8], [server.blue])
    await server.gm.slash("gm rewind")
    assert await server.export() | {"undone": None} == before | {"undone": None}
    assert "✏️ `R1 F L`" in await server.red.say("turn")


async def test_a_side_that_concedes_on_its_move_costs_the_next_side_nothing(server):
    await server.open(mission(Blue=["B1 5 5 N"], Red=["R1 5 7 N"], Green=["G1 5 12 N"]), pace="standard")
    for player, side in ((server.blue, "Blue"), (server.red, "Red"), (server.gm, "Green")):
        await player.slash("game join", side=side)
    await server.gm.slash("game start")
    await server.ready_all()
    assert server.awaited() == [server.gm]
    await server.gm.confirm("game concede")
    assert (position(server), server.awaited()) == ((1, "3"), [server.red])
    assert await events(server, "Moved") == []


async def test_help_rules_and_a_crafts_shots_are_for_this_game(server):
    await server.begin(PURSUIT)
    assert "B1 throttle low" in await server.blue.say("help")
    assert "Tailed craft move before the rest" in await server.blue.say("rule", topic="SF-3")
    assert "needs 3+ (+1 Star)" in await server.blue.say("unit", unit="B1")


async def test_an_express_player_with_no_throttle_to_set_is_still_asked_once_a_turn(server):
    solo = mission(Blue=["B1 5 5 N"], Red=["R1 12 20 S"]).replace("[[sides]]", "[options]\nsolo = true\n[[sides]]", 1)
    await server.begin(solo.replace('facing = "N"', 'facing = "N"\nstar = true'), pace="express")
    assert server.awaited() == [server.blue, server.red]
    assert "✏️ `R1 evade`" in await server.red.say("orders", text="R1 evade")
    await server.ready_all()
    assert position(server) == (2, "2")


async def test_a_move_that_ends_against_the_edge_says_so(server):
    await server.begin(mission(Blue=["B1 8 21 N"], Red=["R1 2 2 N"]), pace="standard")
    assert "MUST LEAVE THE BOARD" in await server.blue.say("orders", text="B1 throttle low; B1 F F F")


async def test_help_and_rules_are_this_channels_games(server):
    assert "throttle" in await server.blue.say("help", game="starfighter")
    await server.open("patrol")
    assert "best shot" in await server.blue.say("rule", topic="chase")
    assert "SF-14" in await server.blue.say("rule", topic="stars")


# Both enemies stay in B1's line of fire, and doctrine would shoot R2, which is the nearer.
TWO_AHEAD = mission(Blue=["B1 5 5 N"], Red=["R1 5 9 N", "R2 5 7 N"])
FLY_ON = "R1 high; R1 FFFF; R2 high; R2 FFFF"


@pytest.mark.rule("SF-9")
@pytest.mark.parametrize("aim", ["chase", "tail"])
@pytest.mark.parametrize("pace", ["express", "standard", "live"])
async def test_a_craft_shoots_the_enemy_that_it_was_sent_after(server, pace, aim):
    await server.begin(TWO_AHEAD, pace=pace)
    await server.blue.slash("plan", text=f"B1 high; B1 {aim} R1")
    await server.red.slash("plan", text=FLY_ON)
    await server.play_until("Turn 2")
    assert [shot["target"] for shot in await events(server, "Fired")] == ["R1"]


@pytest.mark.rule("SF-9")
@pytest.mark.parametrize("step", ["2", "3"], ids=["with the throttles", "with the move"])
async def test_at_standard_pace_a_target_is_chosen_by_menu_with_no_wait_of_its_own(server, step):
    await server.begin(TWO_AHEAD, pace="standard")
    await server.blue.slash("orders", text="B1 high")
    await server.red.slash("plan", text=FLY_ON)
    waits = []
    while (here := position(server))[0] == 1:
        waits.append(here[1])
        if here[1] == step:
            panel = await server.blue.select(await server.blue.slash("turn"), "unit", "fire B1")
            assert "✏️ `B1 fire R1`" in (await server.blue.select(panel, "Fire", "B1 fire R1")).content
        await server.ready_all()
    assert waits == ["2", "3"]
    assert [shot["target"] for shot in await events(server, "Fired")] == ["R1"]
