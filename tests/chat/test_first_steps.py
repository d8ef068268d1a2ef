"""What someone new is shown, and is spared."""

from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.referee import scenarios
from bot.referee.posts import turn_report
from bot.sandbox import set_up_demo


async def test_a_side_with_no_ships_is_told_to_bring_them(server):
    await server.gm.slash("game new")
    assert "/fleet add" in await server.blue.say("game join")


async def test_scenarios_are_offered_by_their_game(server):
    offered = await server.gm.complete("game new", "scenario", "campaign")
    assert offered == {"border-war": "border-war · Campaign", "narrow-front": "narrow-front · Campaign"}


async def test_one_who_plays_both_sides_is_named_once(server):
    await server.open()
    for side in ("Blue", "Red"):
        await server.gm.slash("game join", side=side)
    await server.gm.slash("game start")
    assert f"Waiting for {server.gm.mention} (Blue, Red)." in server.posts()[-1].content


async def test_odds_ask_only_for_what_matters(server):
    plain = await server.blue.say("odds", weapon="compot", count=60, level=6)
    assert "ComPot 60" in plain
    assert plain == await server.blue.say("odds", weapon="compot", at="force", range=3, count=60, level=6)
    assert "Give a `range`" in await server.blue.say("odds", weapon="beam2", at="ship")
    assert "`at`: ship" in await server.blue.say("odds", weapon="beam2", range=6)


@pytest.mark.parametrize(
    ("scenario", "solo", "members", "words"),
    [("gauntlet", True, 2, "Turn 1"), ("border-war", False, 4, "Turn 1"), (None, False, 3, "/fleet add")],
)
async def test_the_demo_sets_up_any_game(server, scenario, solo, members, words):
    channel, viewers = await set_up_demo(server.env, scenario and scenarios.read_bundled(scenario), solo=solo)
    board = server.board(channel).content
    assert len(viewers) == members
    assert words in board
    assert "empty seat" not in board
    assert ("computer" in board) == solo


@pytest.mark.parametrize(
    ("right", "slip", "words"),
    [
        ('"campaign"', '"campain"', "no game called campain"),
        ('"campaign"', '"campaign', "not valid TOML"),
        ("game =", "gmae =", "With no game line"),
    ],
)
def test_a_slip_in_a_campaign_file_is_named(tmp_path, right, slip, words):
    (tmp_path / "war.toml").write_text(scenarios.read_bundled("narrow-front").decode().replace(right, slip, 1))
    result = CliRunner().invoke(app, ["check", str(tmp_path / "war.toml")])
    assert result.exit_code == 1
    assert words in result.output.replace("`", "")
    assert "ship builder" not in result.output


async def test_a_sheet_comes_with_every_range_but_only_the_nearest_five_in_full_size(server):
    await server.begin("carrier-strike")
    enemies = [unit for unit in (await server.export())["units"] if (unit["side"], unit["status"]) == ("Red", "flying")]
    text = await server.blue.say("unit", unit="B1")
    assert text.count("\n- ") == 5 < len(enemies)
    assert all(f"{enemy['tag']}: " in text for enemy in enemies)
    assert "6 of 6 fighters" in (await server.blue.slash("unit", unit="BF1")).attachments[0].description


def test_dice_that_are_attached_anyway_do_not_fill_the_post():
    entry = SimpleNamespace(outcome="A long battle.", working="\n".join(["a roll of the dice"] * 300), routine=False)
    (page,), whole = turn_report._pages([], [entry], [], 1)
    assert not whole
    assert "a roll" in page
    assert len(page) < 700


async def test_players_are_told_the_mission_before_they_pick_a_side_and_at_the_start(server):
    mission = "Red's torpedo boat must cross the board"
    await server.open("intercept")
    assert mission in server.board().content
    await server.blue.slash("game join", side="Blue")
    await server.gm.slash("game computer")
    await server.gm.slash("game start")
    assert mission in server.posts()[0].content
