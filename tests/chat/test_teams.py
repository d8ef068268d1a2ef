from tests.chat.scenarios import BROADSIDES, scenario


async def team_game(server, pace):
    await server.open(BROADSIDES, pace)
    for player, side in ((server.blue, "Blue"), (server.red, "Red"), (server.spectator, "Blue")):
        await player.slash("game join", side=side)
    await server.blue.click(server.posts()[-1], "Yes")
    await server.gm.slash("game start")
    return server.spectator


async def test_team_mates_command_their_own_units_and_both_are_awaited(server):
    mate = await team_game(server, "standard")
    assert "is commanded by" in await mate.say("orders", text="B1 +1")
    await mate.slash("orders", text="B2 +2")
    await server.blue.slash("orders", text="B1 +1")
    await server.blue.slash("ready")
    await server.red.slash("ready")
    assert server.awaited() == [mate]
    await mate.slash("ready")
    assert [(await server.unit(tag))["velocity"] for tag in ("B1", "B2")] == [1, 2]


async def test_the_first_live_team_mate_to_answer_takes_the_activation(server):
    mate = await team_game(server, "live")
    for player in (server.blue, mate, server.red):
        await player.slash("orders", text="all -")
    await server.ready_all()
    if server.awaited() == [server.red]:
        await server.red.slash("ready")
    assert server.awaited() == [server.blue, mate]
    await mate.slash("ready")
    firers = [roll["unit"] for roll in (await server.export())["rolls"] if roll["purpose"] == "fire"]
    assert "B2" in firers
    assert "B1" not in firers


async def test_the_gm_assigns_units_in_mid_game_and_the_channel_is_told(server):
    await server.begin(BROADSIDES)
    assert "only the GM may play two sides" in await server.gm.say("game assign", player=server.red.actor, units="B2")
    await server.gm.slash("game assign", player=server.spectator.actor, units="b2")
    assert f"{server.spectator.mention} commands B2" in server.posts()[-1].content
    assert server.awaited() == [server.blue, server.red, server.spectator]
    await server.gm.confirm("game assign", player=server.blue.actor, units="B2")
    assert "✏️ `B2 +1`" in await server.blue.say("orders", text="B2 +1")


async def test_six_sides_fight_on_after_one_concedes(server):
    names = ["Blue", "Red", "Green", "Yellow", "Purple", "White"]
    await server.open(scenario(turns=2, **{name: [("gunboat", 2 * n, 0)] for n, name in enumerate(names)}), "standard")
    await server.blue.slash("game join")
    await server.red.slash("game join")
    await server.gm.slash("game computer")
    await server.gm.slash("game start")
    await server.blue.slash("ready")
    await server.red.confirm("game concede")
    record = await server.export()
    assert not record["over"]
    assert {roll["unit"] for roll in record["rolls"] if roll["purpose"] == "initiative"} == set(names) - {"Red"}
    await server.play_until("game is over")


async def test_someone_who_takes_over_is_asked_and_inherits_no_ready(server):
    await server.begin(BROADSIDES, pace="standard")
    await server.gm.confirm("game computer", side="Red")
    await server.gm.slash("game assign", player=server.red.actor, side="Red")
    assert server.awaited() == [server.blue, server.red]
    await server.red.slash("ready")
    await server.gm.confirm("game assign", player=server.spectator.actor, side="Red")
    assert server.awaited() == [server.blue, server.spectator]
