"""Typed orders, at live pace."""

import pytest

from tests.chat.harness import buttons
from tests.chat.scenarios import BROADSIDES, CARRIERS, letters, scenario, to_activations


@pytest.mark.rule("SEQ-2", "SEQ-5")
async def test_orders_can_be_changed_until_the_step_closes(server):
    await server.begin(BROADSIDES)
    await server.blue.slash("orders", text="B1 +1; B2 -")
    await server.blue.slash("ready")
    await server.blue.slash("orders", text="kestrel +2")
    await server.red.slash("ready")
    assert [(await server.unit(tag))["y"] for tag in ("B1", "B2")] == [2, 2]


async def test_of_several_lines_the_good_are_kept_and_the_bad_explained(server):
    await server.begin(BROADSIDES)
    reply = await server.blue.slash("orders", text="B1 S1+2; B2 +1; R1 +1")
    assert "needs 3 thrust, has 2" in reply.content
    assert "**R1** belongs to Red" in reply.content
    assert "✏️ `B2 +1`" in reply.content
    assert "✏️ `B1" not in reply.content
    assert reply.attachments[0].filename == "map.png"


@pytest.mark.parametrize(
    "typed", ["b1 s1+1", "  B1   S 1 + 1 ;", "“Kestrel” 1S+1", "\ufeffB1 +1,S1", "B1 0S1+1:1", "Ｂ１\xa0S1+1"]
)
async def test_a_line_is_read_as_phones_type_it(server, typed):
    await server.begin(BROADSIDES)
    assert "✏️ `B1 S1+1`" in await server.blue.say("orders", text=typed)


async def test_a_long_dash_is_a_minus(server):
    await server.begin()
    assert "✏️ `B1 P1-2`" in await server.blue.say("orders", text="B1 P1–2")


@pytest.mark.rule("SEQ-1")
async def test_a_command_in_the_wrong_step_changes_nothing(server):
    await server.begin(BROADSIDES)
    before = await server.blue.say("turn")
    refusal = await server.blue.say("activate", text="B1 fire R1")
    assert "step 1A" in refusal
    assert "Waiting for Blue, Red" in refusal
    assert "`/plan text:B1 fire R1`" in refusal
    assert "`/orders`" in await server.blue.say("declare", text="B1 +1")
    assert "no seat" in await server.spectator.say("orders", text="B1 +1")
    assert await server.blue.say("turn") == before

    first, second = await to_activations(server)
    own, enemy = letters(server, second)
    assert "has passed" in await first.say("orders", text=f"{enemy}1 +1")
    assert "Not now" in await second.say("activate", text=f"{own}1 fire {enemy}1")
    assert "You owe nothing" in await second.say("ready")
    assert not [roll for roll in (await server.export())["rolls"] if roll["purpose"] == "fire"]


@pytest.mark.rule("SEQ-10")
async def test_an_activation_fires_at_once_and_shows_its_working(server):
    await server.begin(BROADSIDES)
    first, second = await to_activations(server)
    own, enemy = letters(server, first)
    await first.slash("activate", text=f"{own}1 fire {enemy}1")
    report = server.posts()[-1]
    faces = [roll["faces"] for roll in (await server.export())["rolls"] if roll["purpose"] == "fire"]
    dice = " ".join("[" + "→".join(map(str, chain)) + "]" for chain in faces)
    working = f"{own}1 beam1 → {enemy}1, 8.0 mu: 2 dice unscreened `{dice}`"
    assert working in report.content
    assert working in await server.spectator.say("log")
    assert working in await server.spectator.say("log", unit=f"{enemy}1")
    assert working not in await server.spectator.say("log", unit=f"{enemy}2")
    assert server.pinged(report) == {second.id}


async def test_an_illegal_shot_says_what_is_in_range(server):
    await server.begin(scenario(Blue=[("gunboat", 0, 0)], Red=[("buoy", 5, 0), ("buoy", 26.4, 0)]))
    await server.blue.slash("orders", text="B1 -")
    await server.blue.slash("ready")
    refusal = await server.blue.say("activate", text="B1 fire R2")
    assert "26.4 mu away" in refusal
    assert "In range: R1 (5.0 mu)" in refusal


async def test_autocomplete_offers_legal_lines_whose_labels_work_too(server):
    await server.begin(scenario(Blue=[("gunboat", 0, 0)], Red=[("buoy", 5, 0), ("buoy", 30, 0)]))
    offered = await server.blue.complete("orders", "text", "b1 +")
    assert set(offered) == {"B1 +1", "B1 +2"}
    assert await server.blue.complete("activate", "text", "") == {}
    assert await server.spectator.complete("orders", "text", "") == {}
    assert "✏️ `B1 +1`" in await server.blue.say("orders", text=offered["B1 +1"])
    await server.blue.slash("ready")

    offered = await server.blue.complete("activate", "text", "")
    assert set(offered) == {"B1 fire R1", "B1 hold"}
    assert "5.1 mu, 2 dice" in offered["B1 fire R1"]
    await server.blue.slash("activate", text=offered["B1 fire R1"])
    assert "B1 beam1 → R1" in server.posts()[-1].content
    label = (await server.blue.complete("unit", "unit", "b1"))["B1"]
    assert "gunboat" in await server.blue.say("unit", unit=label)


async def test_autocomplete_keeps_the_lines_already_typed(server):
    await server.begin(BROADSIDES)
    offered = await server.blue.complete("orders", "text", "B1 +1; merlin +")
    assert set(offered) == {"B1 +1; B2 +1", "B1 +1; B2 +2"}


async def test_with_no_fighters_or_ordnance_nobody_is_asked_from_2c_to_3c(server):
    await server.begin(BROADSIDES)
    await to_activations(server)
    assert len(server.posts()) == 2
    assert "step 4A" in server.posts()[-1].content


async def test_a_stale_ready_does_nothing_and_offers_a_fresh_panel(server):
    await server.begin()
    old, tapped = await server.blue.slash("turn"), await server.blue.slash("turn")
    twin = await server.blue.slash("turn")
    assert "Ready" not in buttons(await server.blue.click(tapped, "Ready"))
    assert "You owe nothing" in (await server.blue.click(twin, "Ready")).content
    await server.play_until("Turn 2")
    fresh = await server.blue.click(old, "Ready")
    assert "did nothing" in fresh.content
    assert "Turn 2" in fresh.content
    assert "Ready" in buttons(fresh)
    assert (await server.export())["waiting_for"] == ["Blue", "Red"]


async def test_buttons_work_three_days_and_a_restart_later(server):
    await server.begin()
    await server.gm.slash("gm deadline", hours=0)
    ping, panel = server.posts()[0], await server.red.slash("turn")
    await server.wait(hours=72)
    await server.restart()
    await server.blue.click(await server.blue.click(ping, "Take my turn"), "Ready")
    assert (await server.export())["waiting_for"] == ["Red"]
    await server.red.click(panel, "Ready")
    assert (await server.export())["rolls"]


@pytest.mark.usefixtures("real_pictures")
async def test_a_report_matches_the_damage_sheet(server):
    await server.begin(scenario(Blue=[("monitor", 0, 0)], Red=[("monitor", 8, 0)]))
    first, _ = await to_activations(server)
    own, enemy = letters(server, first)
    await first.slash("activate", text=f"{own}1 fire {enemy}1")
    lost = (await server.unit(f"{enemy}1"))["hull_lost"]
    assert f"hits **{enemy}1**: {lost} hull." in server.posts()[-1].content
    assert "armour" not in server.posts()[-1].content
    sheet = await server.spectator.slash("unit", unit=f"{enemy}1")
    assert f"Hull {60 - lost}/60" in sheet.content
    assert f"{own}1: 8.0 mu" in sheet.content
    assert (await sheet.attachments[0].read()).startswith(b"\x89PNG")


@pytest.mark.rule("INT-1", "INT-2", "INT-3", "DEF-3")
async def test_a_strike_is_flown_intercepted_and_met_by_point_defence(server):
    await server.begin(CARRIERS)
    script = [
        ("1A", "orders", "B1 launch BF1; B1 launch BF2", "R1 launch RF1"),
        ("2C", "orders", "BF1 close R1; BF2 standoff R1 4", "RF1 escort R1"),
        ("3A", "declare", "BF1 attack R1 close drive; BF2 attack R1", "RF1 hold"),
        ("3A", "declare", None, "RF1 intercept BF1 pursue"),
        ("3A", "declare", "BF1 continue", None),
        ("3B", "declare", None, "R1 pd BF2 pds-a"),
    ]
    for step, command, *lines in script:
        assert (await server.export())["step"] == step
        players = {player: text for player, text in zip((server.blue, server.red), lines, strict=True) if text}
        assert server.awaited() == list(players)
        for player, text in players.items():
            assert "❌" not in await player.say(command, text=text)
        await server.ready_all()
    story = await server.spectator.say("log", turn=1)
    assert "**RF1** pursues, and blocks all of BF1" in story
    assert "R1 pds → BF2, 4.0 mu: 1 die vs DL 0" in story


async def test_a_concession_ends_the_game(server):
    await server.begin()
    await server.red.confirm("game concede")
    record = await server.export()
    assert (record["over"], record["winner"], record["waiting_for"]) == (True, "Blue", [])
    assert "Blue wins" in server.posts()[-2].content
    assert "is over" in await server.blue.say("ready")


async def test_input_past_the_limit_is_refused(server):
    await server.begin()
    assert "too long" in await server.blue.say("orders", text="B1 -;" * 700)
    assert "no order" in await server.blue.say("orders", text=" ; ")


async def test_a_typo_in_one_line_fires_no_other_ship(server):
    await server.begin(BROADSIDES)
    first, _ = await to_activations(server)
    own, enemy = letters(server, first)
    assert "Nothing has fired" in await first.say("activate", text=f"{own}1 fire {enemy}9; {own}2 fire {enemy}1")
    assert server.awaited() == [first]
