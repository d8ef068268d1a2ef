"""What people type reaches the game as they meant it."""

from bot.referee import scenarios


async def test_a_minus_after_a_name_slows_that_ship(server):
    source = scenarios.read_bundled("first-contact").decode()
    match, _ = scenarios.open_match(source.encode(), 0, 0, 0)
    ships = match.state.table.ships
    await server.begin(source.replace(ships["B1"].name, "Hornet").replace(ships["B2"].name, "Hornet 2"))
    assert "B1 S1-2" in await server.blue.say("orders", text="Hornet -2, S1")
    assert "Use the tag" in await server.blue.say("orders", text="Hornet-2, S1")


async def test_six_sets_are_rolled_in_public(server):
    answer = await server.blue.slash("roll", dice="6 4d6 # crew")
    heading, *sets = answer.content.splitlines()
    assert (heading.endswith("6 sets of 4d6 for crew:"), len(sets), answer.ephemeral) == (True, 6, False)


async def test_a_roll_that_finds_the_game_playing_and_then_over_is_still_made(server, monkeypatch):
    await server.begin()
    referee = server.env.bot.referee
    playing = await referee.find(server.channel.id)
    await server.gm.confirm("gm end")
    posts = len(server.posts())

    async def stale(_channel):
        return playing

    with monkeypatch.context() as patch:
        patch.setattr(referee, "find", stale)
        assert "rolls 2d6" in await server.blue.say("roll", dice="2d6")
    assert len(server.posts()) == posts
    assert "house" not in {roll["purpose"] for roll in (await server.export())["rolls"]}


async def test_a_zone_may_be_an_offset(server):
    assert list(await server.blue.complete("notify", "zone", "gmt+2")) == ["UTC+2"]
    assert "UTC+2" in await server.blue.say("notify", zone="GMT+2")
