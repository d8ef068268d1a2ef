"""What the campaign shows of a fleet, and of what a battle cost it."""

import pytest

from bot.games import GAMES
from bot.referee import scenarios
from tests.chat.wars import QUIET, events, play, war


def sheet_of(text, tag):
    match, _ = scenarios.open_match(text.encode(), 0, 0, 0)
    return GAMES["campaign"].display.describe(match.public_view(), tag)[1]


@pytest.mark.usefixtures("real_pictures")
def test_a_fleets_sheet_has_its_ships_its_squadron_and_its_strength():
    text = war(["0201 2xCA, (CA) + 4"], ["0209 FF"])
    sheet = sheet_of(text, "B1")
    assert [(card.label, card.condition) for card in sheet.cards] == [("2 × CA", "working"), ("(CA)", "impaired")]
    assert [(row.label, row.boxes, row.vacant) for row in sheet.rows] == [("BH1", 6, 2)]
    assert sheet.figure == (str(8 + 8 + 4 + 6), "ComPot")
    assert sheet_of(text, "BH1") == sheet
    assert [card.label for card in sheet_of(text, "R").cards] == ["R1 at 0209"]


@pytest.mark.usefixtures("real_pictures")
async def test_a_fleet_and_a_race_come_with_a_picture_and_a_spare_counter_without(server):
    await server.begin(QUIET)
    assert [len((await server.red.slash("unit", unit=tag)).attachments) for tag in ("B1", "B", "BH4")] == [1, 1, 0]


@pytest.mark.usefixtures("real_pictures")
async def test_a_battles_summary_counts_a_squadrons_losses(server):
    await server.begin(war(["0204 8xCA + 6"], ["0205 8xCA"]), "standard")
    await play(server.blue, "all hold; B1 move 0205")
    await play(server.blue, "B1 take 6 BH1; B1 retreat", "declare")
    await play(server.red, "R1 direct none", "declare")
    # The least that 64 ComPot can do is more than the squadron absorbs.
    assert len(await events(server, "BattleEnded")) == 1
    assert any("BH1 lost 6 heavy fighters" in post.content for post in server.posts())
