"""The campaign through the real bot."""

import re

import pytest

from tests.chat.harness import buttons, menu, values
from tests.chat.wars import QUIET, events, play, war

TWO_FRONTS = war(["0104 8xCA + 6", "0304 8xCA"], ["0106 8xCA", "0306 8xCA"])
ATTACK = "all hold; B1 move 0106; B2 move 0306"


def position(server):
    turn, step = re.search(r"Turn (\d+) of \d+ \(\w+\), step (\w+)", server.board().content).groups()
    return int(turn), step


async def finish_turn(server):
    """Accepts every draft, and returns the step of each wait."""
    turn, steps = position(server)[0], []
    while position(server)[0] == turn:
        steps.append(position(server)[1])
        await server.ready_all()
    return steps


@pytest.mark.rule("5H.13", "5H.23", "5H.24b", "5H.31", "5H.33")
@pytest.mark.usefixtures("real_pictures")
async def test_a_squadron_is_assigned_bought_moved_cut_off_fought_and_lost_with_its_ships(server):
    await server.begin(war(["0201 3xCA"], ["0209 10xDN", "0307 FF", "0205 PK"]), pace="standard")
    blue, red = server.blue, server.red
    await play(blue, "all hold; BH1 assign B1; BH1 buy 6; B1 move 0205; B1 react never")
    assert (await server.export())["races"][0]["ep"] == 10 + 10 - 6 * 3
    assert "ComPot **33**" in await blue.say("unit", unit="B1")  # three of 8, and six of 1.5

    await play(blue, "B1 force 3xCA, BH1", "declare")
    await red.slash("ready")
    assert "R3" not in [unit["tag"] for unit in (await server.export())["units"]]
    assert (await events(server, "RoundFought"))[0]["fire"][0]["force"]["squadrons"] == [["BH1", 6]]
    await play(blue, "B1 hold")

    await play(red, "all hold; R2 move 0203")
    assert "**B1** is out of supply. BH1 cannot function (5H.23)" in server.posts()[-1].content
    assert (await server.unit("BH1"))["strength"] == 6
    await play(blue, "all hold")

    await play(red, "all hold; R1 move 0205")
    assert "5H.23" in await blue.say("declare", text="B1 force 3xCA, BH1")
    await play(blue, "B1 stay", "declare")
    await play(red, "R1 intensity 4; R1 direct none", "declare")
    assert (await events(server, "RoundFought"))[1]["fire"][1]["force"]["squadrons"] == []
    assert sum(event["number"] for event in await events(server, "Stranded")) == 6
    assert "💥 Blue: 3xCA destroyed" in server.posts()[-1].content
    squadron = await server.unit("BH1")
    assert (squadron["fleet"], squadron["strength"]) == (None, 0)
    assert "💥 6 casual heavy fighters" in await blue.say("game report")


@pytest.mark.parametrize(("pace", "steps"), [("standard", ["2", "4A", "5"]), ("express", ["2"])])
async def test_a_turn_with_two_battles_of_several_rounds_takes_few_waits(server, pace, steps):
    await server.begin(TWO_FRONTS, pace=pace)
    await server.red.slash("doctrine", topic="react", answer="never")
    await server.red.slash("doctrine", topic="retreat", answer="weaker")
    await server.blue.slash("orders", text=ATTACK)
    await server.blue.slash("plan", text="B1 retreat after 2; B2 retreat after 2")
    await server.red.slash("plan", text="R1 stay; R2 stay")
    assert await finish_turn(server) == steps
    assert [(each["at"], each["rounds"]) for each in await events(server, "BattleEnded")] == [(106, 2), (306, 2)]
    assert "Turn 2 of 6 (Red)" in server.posts()[-1].content


async def test_a_report_tells_how_each_battle_ended_with_the_blows_in_small_print(server):
    await server.begin(TWO_FRONTS, pace="standard")
    await server.red.slash("doctrine", topic="react", answer="never")
    await play(server.blue, ATTACK)
    await play(server.blue, "B1 retreat after 2; B2 retreat after 2")  # by /orders, though it is the battle stop
    await play(server.red, "R1 stay; R2 stay", "declare")
    story, _, dice = server.posts()[-1].content.partition("\n-# ")
    assert re.findall(r"Red holds (\d+)\*\*, after 2 rounds", story) == ["0106", "0306"]
    assert " takes " not in story
    assert dice.startswith("0106, round 1: B1")
    assert "↳ R1 takes" in dice


async def test_a_live_player_is_asked_in_every_round_and_a_standard_one_once(server):
    await server.begin(war(["0204 9xCA"], ["0206 9xCA"]), pace="standard")
    await server.blue.slash("pace", pace="live")
    await server.red.slash("doctrine", topic="react", answer="never")
    await play(server.blue, "all hold")
    await play(server.blue, "B1 move 0206")
    await server.red.slash("declare", text="R1 stay")
    asked = []
    for number in (1, 2, 3):
        assert f"battle forces, round {number}" in server.board().content
        await server.blue.slash("declare", text=f"B1 intensity {number}")
        while position(server)[1] != "4E":
            asked += server.awaited()
            await server.ready_all()
        await play(server.blue, "B1 stay" if number < 3 else "B1 retreat", "declare")
    assert asked.count(server.red) == 1
    assert [each["fire"][0]["intensity"] for each in await events(server, "RoundFought")] == [1, 2, 3]
    assert position(server) == (1, "5")


async def test_a_refusal_names_a_clause_that_rule_explains(server):
    await server.begin(QUIET, pace="standard")
    assert "5H.31: a squadron moves" in await server.blue.say("orders", text="BH1 move 0203")
    assert "5H.24: a squadron holds up to six" in await server.blue.say("orders", text="BH1 buy 1")
    explained = await server.blue.say("rule", topic="5H.24")
    assert "A squadron holds up to six" in explained
    assert "5H.24b Stranded fighters" in explained


@pytest.mark.rule("5H.24b")
@pytest.mark.parametrize(
    ("command", "beside"), [("orders", ""), ("orders", "B2 hold; "), ("plan", "")], ids=["alone", "beside", "planned"]
)
async def test_an_order_that_would_strand_fighters_says_how_many_and_one_button_confirms_it(server, command, beside):
    await server.begin(QUIET, pace="standard")
    await server.blue.slash("orders", text="all hold")
    asked = await server.blue.slash(command, text=f"{beside}B1 split 2xCA to 0102")
    assert "5H.24: that would destroy 4 heavy fighters of **BH1**" in asked.content
    assert "✏️ `B1 split 2xCA to 0102 anyway`" not in await server.blue.say("turn")
    await server.restart()
    panel = await server.blue.click(asked, "Send B1 split 2xCA to 0102 anyway")
    assert "✏️ `B1 split 2xCA to 0102 anyway`" in panel.content
    await server.blue.slash("ready")
    assert (await server.unit("BH1"))["strength"] == 2


async def test_a_confirmation_does_nothing_once_its_wait_has_closed(server):
    await server.begin(QUIET, pace="standard")
    asked = await server.blue.slash("orders", text="B1 split 2xCA to 0102")
    await play(server.blue, "all hold")
    await play(server.red, "all hold")
    reply = await server.blue.click(asked, buttons(asked)[0])
    assert "⌛" in reply.content
    assert "anyway" not in reply.content


async def test_a_purchase_for_a_counter_that_the_draft_only_suggests_assigning_is_one_tap_more(server):
    await server.begin(QUIET, pace="standard")
    asked = await server.blue.slash("orders", text="BH2 buy 1")
    panel = await server.blue.click(asked, "Send BH2 assign B2; BH2 buy 1")
    assert "✏️ `BH2 buy 1` 3 EP" in panel.content


async def test_a_turn_can_be_written_by_menus_alone(server):
    await server.begin(QUIET, pace="standard")
    panel = await server.blue.slash("turn")
    for placeholder, value in (
        ("unit", "production BH2"),
        ("Buy", "BH2 assign B2; BH2 buy 2"),
        ("unit", "production B"),
        ("Start a build", "B build FF"),
        ("Add a ship", "B build FF, CA"),
        ("Add a ship", "B build CA, 2xFF"),
        ("unit", "movement B1"),
        ("Move to", "B1 hold"),
        ("unit", "movement B2"),
        ("Move to", "B2 hold"),
        ("Join or split", "B2 split CA"),
        ("Move B3 to", "B3 move 0304"),
    ):
        assert value in values(panel, placeholder), menu(panel, placeholder)
        panel = await server.blue.select(panel, placeholder, value)
        assert "⚠️" not in panel.content
    await server.blue.click(panel, "Ready")
    assert (await server.unit("BH2"))["strength"] == 2
    assert (await server.unit("B1"))["ships"] == "4xCA, 2xFF"
    assert (await server.unit("B3"))["hex"] == "0304"


async def test_fleets_built_and_split_this_turn_take_orders(server):
    await server.begin(war(["0202 4xCA"], ["0209 FF"]), pace="standard")
    assert "B build CA, FF" in await server.blue.complete("orders", "text", "B build CA, ")
    await play(server.blue, "all hold; B build 2xFF; B2 move 0103; B1 split CA; B3 move 0303; B3 react never")
    assert [(await server.unit(tag))["hex"] for tag in ("B1", "B2", "B3")] == ["0202", "0103", "0303"]
    assert "`react never`" in await server.blue.say("unit", unit="B3")


@pytest.mark.rule("CW-12")
async def test_a_fleet_reacts_by_standing_order_and_the_move_waits_for_nobody(server):
    await server.begin(war(["0203 6xCA"], ["0306 FF"]), pace="standard")
    early = await server.red.slash("orders", text="R1 react always")
    await server.red.click(early, "Send R1 react always")
    assert server.awaited() == [server.blue]
    assert "R1 (4) may react" in await server.blue.say("orders", text="all hold; B1 move 0205")
    await server.blue.slash("ready")
    assert "**R1** reacts from 0306 to 0205" in server.posts()[-1].content
    assert position(server) == (1, "4A")


async def test_the_computer_takes_a_race_and_its_turn_needs_no_wait(server):
    await server.open(war(["0201 3xCA"], ["0209 FF"]), pace="standard")
    await server.blue.slash("game join", side="Blue")
    await server.gm.slash("game computer", side="Red")
    await server.gm.slash("game start")
    await play(server.blue, "all hold")
    assert position(server) == (3, "2")
    assert [event["race"] for event in await events(server, "Built")] == ["Red"]


async def test_allies_give_their_orders_in_one_wait_and_a_deadline_runs_the_draft(server):
    await server.open("border-war", pace="standard")
    for player, side in ((server.blue, "Klingon"), (server.red, "Lyran"), (server.spectator, "Kzinti")):
        await player.slash("game join", side=side)
    await server.gm.slash("game start")
    assert "(Coalition)" in server.posts()[-1].content
    assert server.pinged(server.posts()[-1]) == {server.blue.id, server.red.id}
    assert "belongs to Lyran" in await server.blue.say("orders", text="L1 hold")
    await server.red.slash("orders", text="all hold")
    await play(server.blue, "all hold")
    await server.wait(25)
    assert position(server) == (2, "2")
    assert server.awaited() == [server.spectator]


async def test_sealed_orders_and_reactions_change_nothing_that_the_enemy_can_see(server):
    async def seen_by_blue():
        replies = [await server.blue.say(name) for name in ("turn", "status", "log")]
        offers = await server.blue.complete("plan", "text", "B1 ")
        return replies, offers, await server.blue.say("unit", unit="R2"), await server.export(), len(server.posts())

    await server.begin(war(["0204 6xCA"], ["0206 6xCA", "0209 FF"]), pace="standard")
    await server.blue.slash("turn")
    before = await seen_by_blue()
    await server.red.slash("plan", text="R1 react never; R2 react always")
    assert await seen_by_blue() == before

    await play(server.blue, "all hold; B1 move 0206")
    await server.blue.slash("turn")
    before = await seen_by_blue()
    assert "✏️ `R1 intensity 4`" in await server.red.say("declare", text="R1 intensity 4; R1 force 2xCA; R1 retreat")
    assert await seen_by_blue() == before
    assert "`react always`" in await server.red.say("unit", unit="R2")
    assert "always" not in str(before)


async def test_the_gm_edits_a_campaign_and_rewinds_it(server):
    await server.begin(QUIET, pace="standard")
    await server.gm.slash("gm edit", text="B2 at 0103", reason="Misplaced")
    await play(server.blue, "all hold; B2 move 0104")
    await server.gm.slash("gm rewind")
    assert (await server.unit("B2"))["hex"] == "0103"
    assert "✏️ `B2 move 0104` 1 hex" in await server.blue.say("turn")


@pytest.mark.rule("CW-15")
async def test_odds_gives_a_battle_force_its_share_of_compot(server):
    await server.begin(QUIET, pace="standard")
    # At intensity 6 the faces score 25, 25, 30, 30, 35 and 35 per cent.
    assert "18" in await server.blue.say("odds", weapon="compot", at="force", range=0, count=60, level=6)


async def test_one_player_may_take_both_allies_but_not_an_enemy(server):
    await server.open("border-war", "standard")
    for side in ("Klingon", "Lyran"):
        await server.blue.slash("game join", side=side)
    assert "cannot join its enemy" in await server.blue.say("game join", side="Kzinti")
    await server.red.slash("game join", side="Kzinti")
    await server.gm.slash("game start")
    await play(server.blue, "all hold; K1 move 0608; L1 move 0208")
    assert [(await server.unit(tag))["hex"] for tag in ("K1", "L1")] == ["0608", "0208"]
