import discord
import pytest

from tests.chat.harness import buttons
from tests.chat.scenarios import BROADSIDES, scenario


async def test_a_game_is_opened_joined_and_started_with_buttons(server):
    await server.open()
    assert buttons(server.board()) == ["Join Blue", "Join Red", "Start"]
    await server.blue.click(server.board(), "Join Blue")
    assert "Nobody plays Red" in (await server.gm.click(server.board(), "Start")).content
    await server.red.click(server.board(), "Join Red")
    assert "Only this game's GM" in (await server.red.click(server.board(), "Start")).content
    await server.gm.click(server.board(), "Start")

    [post] = server.posts()
    assert server.pinged(post) == {server.blue.id, server.red.id}
    assert [file.filename for file in post.attachments] == ["map.png"]
    assert "B1 at" in post.attachments[0].description
    assert len(server.channel.pinned_messages()) == 1
    assert "Turn 1 of 6, step 1A" in server.board().content


async def test_the_bot_needs_no_privileged_intent(server):
    assert server.env.bot.intents == discord.Intents(guilds=True)


async def test_opening_needs_manage_threads_or_the_servers_gm_role(server):
    assert "Manage Threads" in await server.blue.say("game new", scenario="first-contact")
    umpires = server.guild.create_role("Umpires")
    umpire = server.member("umpire", umpires)
    assert "Manage Server" in await umpire.say("gm role", role=umpires)
    admin = server.member(
        "admin", server.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    )
    await admin.slash("gm role", role=umpires)
    assert "you are its GM" in await umpire.say("game new", scenario="First Contact")


async def test_everyone_as_the_gm_role_lets_anyone_open_a_game(server):
    admin = server.member(
        "admin", server.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    )
    assert "Anyone on this server" in await admin.say("gm role", role=server.guild.default_role)
    assert "you are its GM" in await server.blue.say("game new", scenario="first-contact")
    await admin.slash("gm role")
    assert "Manage Threads" in await server.red.say("game new", scenario="first-contact")


async def test_missing_permissions_are_named_and_play_goes_on_without_them(server):
    denied = discord.PermissionOverwrite(attach_files=False, pin_messages=False)
    channel = server.guild.create_text_channel("bare", overwrites={server.env.bot.user: denied})
    assert "Attach Files, Pin Messages" in (await server.open(channel=channel)).content
    await server.gm.slash("game join", channel=channel)
    await server.gm.slash("game computer", channel=channel)
    await server.gm.slash("game start", channel=channel)
    assert "begins" in server.posts(channel)[-1].content


async def test_no_game_opens_where_the_bot_cannot_post(server):
    denied = discord.PermissionOverwrite(send_messages=False)
    channel = server.guild.create_text_channel("mute", overwrites={server.env.bot.user: denied})
    assert "missing: Send Messages" in (await server.open(channel=channel)).content
    assert "no game" in await server.gm.say("status", channel=channel)


async def test_one_game_a_channel_or_thread_and_many_at_once(server):
    server.env.backend.create_thread(server.channel.id, "skirmish", server.gm.id)
    await server.env.settle()
    [thread] = server.channel.threads
    await server.begin()
    await server.begin(BROADSIDES, channel=thread)
    assert "already has a game" in (await server.open()).content
    await server.ready_all(thread)
    assert (await server.export())["step"] == "1A"
    assert (await server.export(thread))["step"] == "4A"


async def test_a_channel_takes_a_new_game_once_the_last_has_ended(server):
    await server.begin()
    panel = await server.blue.slash("turn")
    assert "Only this game's GM" in await server.blue.say("gm end")
    await server.gm.confirm("gm end")
    assert (await server.export())["over"]
    await server.begin(BROADSIDES)
    assert "earlier game" in (await server.blue.click(panel, "Ready")).content
    assert (await server.export())["waiting_for"] == ["Blue", "Red"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scenario": "first-contact", "file": ("a.toml", b"#")}, "Give either"),
        ({"scenario": "first-contact", "points": 500}, "its own"),
        ({"scenario": "jutland"}, "carrier-strike, first-contact"),
        ({"file": ("a.toml", b"game = ")}, "not valid TOML"),
        ({"file": ("a.toml", b'game = "chess"')}, "fullthrust"),
        ({"file": ("a.toml", b"\x89PNG\xff")}, "UTF-8"),
        ({"file": ("a.toml", b"#" * 300_000)}, "limit"),
        ({"file": ("a.toml", BROADSIDES.replace("hull = 30", "hul = 30").encode())}, "designs.gunboat.hul"),
    ],
)
async def test_a_bad_scenario_opens_nothing_and_says_why(server, options, cause):
    assert cause in await server.gm.say("game new", **options)
    assert server.posts() == []


async def test_only_the_gm_may_hold_two_sides(server):
    await server.open()
    await server.blue.slash("game join", side="blue")
    assert "so you cannot join its enemy" in await server.blue.say("game join", side="Red")
    await server.blue.confirm("game leave")
    await server.gm.slash("game join", side="Blue")
    await server.gm.slash("game join", side="Red")
    await server.gm.slash("game start")
    await server.gm.slash("orders", text="B1 +1; B2 -; R1 -1; R2 -")
    await server.gm.slash("ready")
    assert [(await server.unit(tag))["velocity"] for tag in ("B1", "R1")] == [9, 7]


async def test_an_emptied_seat_goes_to_a_newcomer_but_never_to_the_enemy(server):
    await server.begin()
    await server.red.slash("orders", text="R1 P2")
    assert "is played by" in await server.spectator.say("game join", side="Red")
    await server.red.confirm("game leave")
    await server.blue.confirm("game leave")
    assert "so you cannot join its enemy" in await server.blue.say("game join", side="Red")
    await server.spectator.slash("game join", side="Red")
    assert "✏️ `R1 P2`" in await server.spectator.say("turn")
    assert "no seat" in await server.red.say("ready")


async def test_names_stay_text(server):
    name = "@everyone **x** <@1> http://a.b"
    await server.begin(scenario(Blue=[("monitor", 0, 0)], Red=[("buoy", 5, 0, name)]))
    await server.play_until("game is over")
    report = server.posts()[-1]
    assert "@\u200beveryone \\*\\*x\\*\\* \\<@\u200b1\\> http:\u200b//a.b" in report.content
    assert not report.mention_everyone


async def test_help_and_status_work_with_no_game(server):
    assert "`B1 P2+2`" in await server.blue.say("help")
    assert "/game new" in await server.blue.say("status")
    assert await server.blue.complete("orders", "text", "") == {}
    assert set(await server.gm.complete("game new", "scenario", "strike")) == {"carrier-strike", "torpedo-strike"}
