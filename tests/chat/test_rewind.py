"""`/gm rewind`."""

from tests.chat.harness import buttons
from tests.chat.scenarios import BROADSIDES, letters, scenario, to_activations


async def status(server):
    """The export, less what has been undone."""
    return await server.export() | {"undone": None}


async def test_rewind_goes_back_one_wait_with_its_drafts(server):
    await server.begin(BROADSIDES)
    assert "nothing to go back to" in await server.gm.say("gm rewind")
    start = await status(server)
    await server.blue.slash("orders", text="B1 +2")
    await server.ready_all()
    await server.wait(hours=5)
    await server.gm.slash("gm rewind")
    assert await status(server) == start
    assert "✏️ `B1 +2`" in await server.blue.say("turn")
    assert server.pinged(server.posts()[-1]) == {server.blue.id, server.red.id}
    assert server.awaited() == [server.blue, server.red]
    assert f"<t:{server.env.now().timestamp() + 24 * 3600:.0f}:R>" in server.board().content


async def test_a_rewind_undoes_a_volley_and_cannot_move_its_dice(server):
    await server.begin(
        scenario(Blue=[("monitor", 0, 0), ("monitor", 0, 1)], Red=[("monitor", 8, 0), ("monitor", 8, 1)])
    )
    first, _ = await to_activations(server)
    own, enemy = letters(server, first)
    before = await status(server)

    async def fire(ship):
        await first.slash("activate", text=f"{own}{ship} fire {enemy}1")
        rolls = (await server.export())["rolls"]
        await server.gm.slash("gm rewind")
        return [roll["faces"] for roll in rolls if roll["purpose"] == "fire"], {roll["purpose"] for roll in rolls}

    faces, purposes = await fire(1)
    assert "threshold" in purposes
    assert await status(server) == before
    assert (await fire(2))[0] != faces
    assert (await fire(1))[0] == faces


async def test_a_rewind_into_a_revealed_turn_draws_a_new_secret(server):
    await server.begin()
    await server.red.confirm("game concede")
    await server.gm.slash("gm rewind")
    record = await server.export()
    assert (record["over"], record["waiting_for"]) == (False, ["Blue", "Red"])
    assert [entry["secret"] is None for entry in record["dice"]] == [False, True]
    assert "a new one has been drawn" in server.posts()[-1].content


async def test_a_rewind_says_so_whenever_the_dice_will_differ_and_keeps_house_rolls(server):
    await server.begin(BROADSIDES)
    await server.blue.slash("roll")
    await to_activations(server)
    await server.gm.confirm("gm end")
    for _ in range(2):
        await server.gm.slash("gm rewind")
        assert "a new one has been drawn" in server.posts()[-1].content
    assert [roll["purpose"] for roll in (await server.export())["rolls"]] == ["house"]


async def test_a_wait_is_picked_from_a_list_previewed_and_its_history_kept(server):
    await server.begin(BROADSIDES)
    first, _ = await to_activations(server)
    own, enemy = letters(server, first)
    before = await status(server)
    await first.slash("activate", text=f"{own}1 fire {enemy}2")
    await server.play_until("Turn 2")
    await server.wait(hours=5)
    later = await server.export()
    assert await server.blue.complete("gm rewind", "to", "") == {}
    label = next(iter((await server.gm.complete("gm rewind", "to", "turn 1 4a")).values()))
    preview = await server.gm.slash("gm rewind", to=label)
    lost = later["rolls"][len(before["rolls"]) :]
    assert label.endswith("1 of 4")
    assert "Lines for later steps and turns are kept" in preview.content
    assert f"4 waits and {len(lost)} rolls" in preview.content
    assert await server.export() == later
    earlier = await server.gm.click(preview, "Earlier")
    assert "step 1A" in earlier.content
    assert buttons(earlier) == ["Rewind", "Replay live", "Later"]
    await server.gm.click(await server.gm.click(earlier, "Later"), "Rewind")

    record = await server.export()
    assert record | {"undone": None, "dice": None} == before | {"dice": None}
    assert "rewound to turn 1, step 4A" in record["undone"].pop("rewinds")[0]["text"]
    assert record["undone"] == {"rolls": lost, "events": later["events"][len(before["events"]) :]}
    assert (server.awaited(), server.pinged(server.posts()[-1])) == ([first], {first.id})
    assert "rewound to turn 1, step 4A" in server.posts()[-1].content
    assert f"<t:{server.env.now().timestamp() + 24 * 3600:.0f}:R>" in server.board().content
    assert f"✏️ `{own}1 fire {enemy}2" in await first.say("turn")
    assert list(await server.gm.complete("gm rewind", "to", "")) == ["#1"]


async def test_a_preview_goes_stale_when_the_game_moves_on(server):
    await server.begin(BROADSIDES)
    await to_activations(server)
    assert "No wait matches" in await server.gm.say("gm rewind", to="turn 9")
    preview = await server.gm.slash("gm rewind", to="1")
    await server.ready_all()
    before = await server.export()
    assert "did nothing" in (await server.gm.click(preview, "Rewind")).content
    preview = await server.gm.slash("gm rewind", to="1")
    await server.gm.slash("gm transfer", to=server.spectator.actor)
    assert "Only this game's GM" in (await server.gm.click(preview, "Rewind")).content
    assert (await server.export())["rolls"] == before["rolls"]


async def test_a_turn_replayed_live_asks_about_lines_written_ahead_and_the_next_turn_does_not(server):
    await server.begin(BROADSIDES, pace="express")
    await server.blue.slash("plan", text="B2 fire R2; B1 fire R2")
    await to_activations(server)
    assert "Turn 2" in server.board().content
    await server.gm.click(await server.gm.slash("gm rewind", to="turn 1"), "Replay live")
    assert "live pace" in server.posts()[-1].content
    await server.ready_all()
    asked = []
    while "Turn 1" in server.board().content:
        asked += server.awaited()
        if asked == [server.blue] or asked == [server.red, server.blue]:
            assert "✏️ `B2 fire R2" in await server.blue.say("turn")
        await server.ready_all()
    assert (asked.count(server.blue), asked.count(server.red)) == (2, 2)
    await server.ready_all()
    assert "Turn 3" in server.board().content


async def test_a_plan_written_since_the_wait_is_not_lost(server):
    await server.begin(scenario(Blue=[("carrier", 0, 0)], Red=[("carrier", 10, 0)]))
    await server.blue.slash("orders", text="B1 launch BF1")
    await server.ready_all()
    await server.blue.slash("plan", text="BF1 attack R1")
    await server.gm.slash("gm rewind")
    assert (await server.export())["step"] == "1A"
    assert "`BF1 attack R1" in await server.blue.say("turn")
