"""In a campaign, what a player writes and is shown is what runs, and every choice is in a menu."""

import re

import pytest

from bot.chat.components.panel import TURN_PAGE
from tests.chat.harness import buttons, menus, values
from tests.chat.wars import QUIET, events, play, war

CARRIERS = '[classes]\nCVH = { factors = "10(8H)/5(4H)", command = 9 }\nBATS = { factors = "12/6", command = 9 }'


def armed(blue, red):
    return war(blue, red).replace("[classes]", CARRIERS)


async def attack(server, blue, red):
    """B1 moves from 0204 into a battle at 0206, and both sides have their battle panels."""
    await server.begin(armed(blue, red), pace="standard")
    await server.red.slash("doctrine", topic="react", answer="never")
    await play(server.blue, "all hold; B1 move 0206")
    assert "battle forces" in server.board().content


async def pick(player, panel, value):
    """Choose this from whichever menu has it, turning pages as a player would."""
    for name in menus(panel):
        shown, seen = panel, []
        while (offered := values(shown, name)) not in seen:
            if value in offered:
                return await player.select(shown, name, value)
            seen.append(offered)
            if not (turn := [each for each in offered if each.startswith(TURN_PAGE)]):
                break
            shown = await player.select(shown, name, turn[-1])
    raise AssertionError(f"no menu offers {value}: {[values(panel, name) for name in menus(panel)]}")


async def by_menu(player, *choices):
    panel = await player.slash("turn")
    for value in choices:
        panel = await pick(player, panel, value)
        assert "❌" not in panel.content
    return panel


def step(server):
    return re.search(r"step (\w+)", server.board().content)[1]


@pytest.mark.parametrize("text", ["", "RH2 assign R1", "RH1 release; RH3 assign R2"])
async def test_every_counter_that_is_assigned_or_filled_was_on_the_panel(server, text):
    await server.open("narrow-front", pace="standard")
    await server.blue.slash("game join", side="Romulan")
    await server.red.slash("game join", side="Gorn")
    await server.gm.slash("game start")
    if text:
        await server.blue.slash("orders", text=text)
    panel = await server.blue.slash("turn")
    shown = re.findall(r"`(R[HP]\d (?:assign|buy) \w+)`", panel.content)
    await server.blue.click(panel, "Ready")
    done = [f"{each['squadron']} assign {each['fleet']}" for each in await events(server, "Assigned") if each["fleet"]]
    done += [f"{each['unit']} buy {each['number']}" for each in await events(server, "Bought")]
    assert done
    assert sorted(done) == sorted(shown)


async def test_a_purchase_that_a_repair_makes_room_for_is_shown_and_can_be_refused(server):
    await server.begin(war(["0201 2x(CA) + 2"], ["0209 FF"]), pace="standard")
    assert "`BH1 buy 2`" in await server.blue.say("turn")
    await server.blue.click(await by_menu(server.blue, "production BH1", "BH1 buy 0"), "Ready")
    assert (len(await events(server, "Repaired")), await events(server, "Bought")) == (1, [])


@pytest.mark.rule("5H.13")
@pytest.mark.parametrize("scenario", ["border-war", "narrow-front"])
async def test_a_bundled_campaign_starts_with_empty_counters(server, scenario):
    await server.open(scenario)
    strengths = [unit["strength"] for unit in (await server.export())["units"] if "strength" in unit]
    assert set(strengths) == {0}


async def test_several_ships_go_into_one_new_fleet_and_each_new_fleet_moves_by_menu(server):
    await server.begin(war(["0202 4xCA, 2xFF"], ["0209 FF"]), pace="standard")
    await server.blue.slash("orders", text="all hold")
    panel = await by_menu(
        server.blue,
        *("movement B1", "B1 split CA", "B1 split CA as B3", "B1 split CA, FF as B2"),
        *("B3 move 0303", "B2 move 0103", "B1 split FF, 2xCA as B2"),
        *("movement B2", "B2 move 0104", "B2 react never"),
    )
    assert "⚠️" not in panel.content
    await server.blue.click(panel, "Ready")
    fleets = [await server.unit(tag) for tag in ("B1", "B2", "B3")]
    assert [(each["ships"], each["hex"]) for each in fleets] == [
        ("CA, FF", "0202"),
        ("2xCA, FF", "0104"),
        ("CA", "0303"),
    ]
    assert "⚠️" not in await server.blue.say("turn")


@pytest.mark.rule("5H.21", "5H.24b")
async def test_a_squadron_goes_with_a_split_by_menu_and_loses_nothing(server):
    await server.begin(war(["0202 3xCA + 4"], ["0209 FF"]), pace="standard")
    await server.blue.slash("orders", text="all hold")
    panel = await by_menu(server.blue, "movement B1", "B1 split CA", "B1 split 2xCA as B2 anyway")
    assert "destroys 2 of BH1" in panel.content
    await server.blue.click(await pick(server.blue, panel, "B1 split 2xCA with BH1 as B2"), "Ready")
    squadron = await server.unit("BH1")
    assert (squadron["fleet"], squadron["strength"]) == ("B2", 4)


async def test_a_line_for_a_fleet_whose_split_was_reset_is_flagged_and_can_be_reset_too(server):
    await server.begin(QUIET, pace="standard")
    panel = await by_menu(server.blue, "movement B2", "B2 split CA", "B3 move 0304")
    panel = await server.blue.click(panel, "Reset B2")
    assert "⚠️ `B3 move 0304`" in panel.content
    panel = await server.blue.click(await pick(server.blue, panel, "movement B3"), "Reset B3")
    assert "B3 move" not in panel.content


async def test_the_battle_panel_says_that_ready_fights_every_round_and_that_a_base_cannot_retreat(server):
    await attack(server, ["0204 9xCA"], ["0206 5xCA", "0206 BATS"])
    panel = await server.red.slash("turn")
    assert "every round" in panel.content
    assert "cannot retreat: **R2**" in panel.content
    assert "▫️ `R1 intensity odds`" in panel.content
    assert "Round by round" in buttons(panel)
    assert "cannot retreat" not in await server.blue.say("turn")


async def test_a_written_intensity_is_fought_in_every_round(server):
    await attack(server, ["0204 9xCA"], ["0206 6xCA"])
    await play(server.blue, "B1 stay", "declare")
    await play(server.red, "R1 intensity 2; R1 stay", "declare")
    fought = [each["fire"][1]["intensity"] for each in await events(server, "RoundFought")]
    assert len(fought) > 1
    assert set(fought) == {2}


@pytest.mark.rule("5H.24b")
async def test_losses_that_may_strand_fighters_are_confirmed_as_they_are_written_and_then_taken(server):
    await attack(server, ["0204 DN, CA"], ["0206 3xCA + 6"])
    asked = await server.red.slash("declare", text="R1 take CA")
    assert "5H.24" in asked.content
    await server.red.click(asked, "Send R1 take CA anyway")
    await play(server.red, "R1 intensity 1; R1 retreat", "declare")
    await play(server.blue, "B1 intensity 1; B1 direct none", "declare")
    # ComPot 38 at the lowest intensity scores 6 to 10, and the first 8 of that cripple a cruiser.
    assert "(CA)" in (await server.unit("R1"))["ships"]
    assert (await events(server, "Stranded"))[0]["number"] == 1
    assert "could not be followed" not in await server.red.say("turn")


@pytest.mark.rule("5H.41")
async def test_a_transfer_chosen_by_menu_before_a_battle_is_made_once(server):
    await attack(server, ["0204 CVH, 3xDN + 1"], ["0206 9xCA"])
    await by_menu(server.blue, "transfers BH1", "BH1 transfer 2 from B1")
    await play(server.blue, "B1 force 3xDN; B1 intensity 1; B1 direct none; B1 stay", "declare")
    await play(server.red, "R1 intensity 1; R1 direct none; R1 stay", "declare")
    assert len(await events(server, "RoundFought")) > 2
    assert [(each["step"], each["number"]) for each in await events(server, "Transferred")] == [("4D", 2)]


@pytest.mark.rule("5H.41", "CW-16")
async def test_round_by_round_a_player_sees_the_damage_allocates_it_and_transfers_fighters(server):
    await attack(server, ["0204 CVH, 8xCA + 1"], ["0206 9xCA"])
    blue = server.blue
    await play(server.red, "R1 intensity 1; R1 direct none; R1 stay", "declare")
    await blue.click(await blue.slash("turn"), "Round by round")
    if step(server) == "4A":
        await play(blue, "B1 intensity 1", "declare")
    while step(server) != "4C":
        await blue.slash("ready")
    damage = (await events(server, "RoundFought"))[0]["fire"][1]["damage"]
    assert f"{damage} damage" in await blue.say("turn")
    panel = await by_menu(blue, "losses B1", "B1 take 1 fighters", "B1 take 2 fighters", "B1 take 2 fighters, CA")
    await blue.click(panel, "Ready")
    assert "(CA)" in (await server.unit("B1"))["ships"]
    assert (step(server), server.awaited()) == ("4D", [blue])
    assert "`BH1 hold` no transfer; it has 1" in await blue.say("turn")
    await blue.click(await by_menu(blue, "transfers BH1", "BH1 transfer 1 to B1"), "Ready")
    assert [(each["giver"], each["number"]) for each in await events(server, "Transferred")] == [("BH1", 1)]
    assert (step(server), server.awaited()) == ("4E", [blue])


@pytest.mark.rule("CW-13")
async def test_the_fleet_that_takes_over_a_battle_keeps_its_lines(server):
    await attack(server, ["0204 9xCA"], ["0206 2xCA", "0206 4xBATS"])
    await play(server.blue, "B1 intensity 1; B1 direct none; B1 stay", "declare")
    await server.red.slash("declare", text="R1 intensity 3; R1 retreat")
    await server.red.slash("ready")
    red = [each["fire"][1] for each in await events(server, "RoundFought")]
    assert [(each["force"]["lead"], each["intensity"]) for each in red[:3]] == [("R1", 3), ("R2", 3), ("R2", 3)]


@pytest.mark.rule("CW-11")
async def test_a_move_that_a_reaction_cuts_short_heads_the_next_panel(server):
    await server.begin(war(["0203 CA"], ["0305 6xCA"]), pace="standard")
    await play(server.blue, "all hold; B1 move 0207")
    assert (await server.blue.say("turn")).startswith("⚠️ `B1 move 0207` could not be followed: CW-11")


async def test_every_spare_counter_can_be_assigned_by_menu(server):
    await server.begin(war(["0201 9xCA"], ["0209 FF"]), pace="standard")
    await server.blue.slash("orders", text="all hold")
    choices = ("production BH1", "BH1 assign B1", "BH2 assign B1", "BH3 assign B1", "production BH3")
    await server.blue.click(await by_menu(server.blue, *choices, "BH3 assign B1; BH3 buy 1"), "Ready")
    assert [each["squadron"] for each in await events(server, "Assigned")] == ["BH1", "BH2", "BH3"]
    assert (await server.unit("BH3"))["strength"] == 1
