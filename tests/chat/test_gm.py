"""Force and rewind, at live pace."""

import pytest

from tests.chat.scenarios import BROADSIDES, letters, scenario, to_activations


@pytest.mark.parametrize("command", ["gm force", "gm rewind", "gm end", "gm pause", "gm resume", "game computer"])
async def test_players_cannot_use_the_gms_commands(server, command):
    await server.begin()
    before = await server.export()
    assert "Only this game's GM" in await server.blue.say(command)
    assert await server.export() == before


async def test_force_runs_the_outstanding_drafts_after_confirming(server):
    await server.begin(BROADSIDES)
    await server.red.slash("orders", text="R1 +2")
    await server.blue.slash("ready")
    question, twin = await server.gm.slash("gm force"), await server.gm.slash("gm force")
    assert "drafts of Red" in question.content
    assert (await server.export())["step"] == "1A"
    await server.gm.click(question, "Confirm")
    assert (await server.unit("R1"))["velocity"] == 2
    assert "The GM has run the drafts of Red" in server.posts()[-1].content
    forced = await server.export()
    assert "did nothing" in (await server.gm.click(twin, "Confirm")).content
    assert await server.export() == forced


@pytest.mark.rule("PIT-8")
async def test_rewind_goes_back_one_wait_with_its_drafts(server):
    await server.begin(BROADSIDES)
    assert "nothing to go back to" in await server.gm.say("gm rewind")
    start = await server.export()
    await server.blue.slash("orders", text="B1 +2")
    await server.ready_all()
    await server.wait(hours=5)
    await server.gm.slash("gm rewind")
    assert await server.export() == start
    assert "✏️ `B1 +2`" in await server.blue.say("turn")
    assert server.pinged(server.posts()[-1]) == {server.blue.id, server.red.id}
    assert server.awaited() == [server.blue, server.red]
    assert f"<t:{server.env.now().timestamp() + 24 * 3600:.0f}:R>" in server.board().content


@pytest.mark.rule("PIT-10", "PIT-11")
async def test_a_rewind_undoes_a_volley_and_cannot_move_its_dice(server):
    await server.begin(
        scenario(Blue=[("monitor", 0, 0), ("monitor", 0, 1)], Red=[("monitor", 8, 0), ("monitor", 8, 1)])
    )
    first, _ = await to_activations(server)
    own, enemy = letters(server, first)
    before = await server.export()

    async def fire(ship):
        await first.slash("activate", text=f"{own}{ship} fire {enemy}1")
        rolls = (await server.export())["rolls"]
        await server.gm.slash("gm rewind")
        return [roll["faces"] for roll in rolls if roll["purpose"] == "fire"], {roll["purpose"] for roll in rolls}

    faces, purposes = await fire(1)
    assert "threshold" in purposes
    assert await server.export() == before
    assert (await fire(2))[0] != faces
    assert (await fire(1))[0] == faces


async def test_a_rewind_into_a_revealed_turn_draws_a_new_secret(server):
    await server.begin()
    await server.red.slash("game concede")
    await server.gm.slash("gm rewind")
    record = await server.export()
    assert (record["over"], record["waiting_for"]) == (False, ["Blue", "Red"])
    assert [entry["secret"] is None for entry in record["dice"]] == [False, True]
    assert "a new one has been drawn" in server.posts()[-1].content


async def test_a_rewind_says_so_whenever_the_dice_will_differ_and_keeps_house_rolls(server):
    await server.begin(BROADSIDES)
    await server.blue.slash("roll")
    await to_activations(server)
    await server.gm.slash("gm end")
    for _ in range(2):
        await server.gm.slash("gm rewind")
        assert "a new one has been drawn" in server.posts()[-1].content
    assert [roll["purpose"] for roll in (await server.export())["rolls"]] == ["house"]
