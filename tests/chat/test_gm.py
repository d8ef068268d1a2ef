"""Who may use the GM's commands, and those that move seats and secrets."""

import discord

from bot.chat.commands.gm import gm
from tests.chat.members import manager
from tests.chat.scenarios import BROADSIDES, CARRIERS


async def test_nobody_else_can_use_any_gm_command(server):
    await server.begin(BROADSIDES)
    await server.ready_all()
    file = (await server.gm.slash("gm backup")).attachments[0]
    samples = {
        discord.AppCommandOptionType.string: "1",
        discord.AppCommandOptionType.number: 1,
        discord.AppCommandOptionType.user: server.red.actor,
        discord.AppCommandOptionType.attachment: (file.filename, await file.read()),
    }
    by_permission = {"role": "Manage Server", "takeover": "Manage Channels", "recover": "not the GM of any game"}
    before = await server.export(), server.board().content, len(server.posts())
    other_gm = server.member("another game's GM", server.gm_role)
    for user, restore in ((server.blue, "Manage Threads"), (other_gm, "already has a game")):
        for command in gm.walk_commands():
            options = {each.display_name: samples[each.type] for each in command.parameters if each.required}
            reply = await user.slash(command.qualified_name, **options)
            assert (by_permission | {"restore": restore}).get(command.name, "Only this game's GM") in reply.content
            assert (reply.attachments, reply.components) == ([], [])
        for command, options in {"gm rewind": {"to": "1"}, "game computer": {}}.items():
            assert "Only this game's GM" in await user.say(command, **options)
    assert (await server.export(), server.board().content, len(server.posts())) == before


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


async def test_a_replaced_players_draft_waits_for_the_substitute_to_see_it(server):
    await server.begin(BROADSIDES)
    old_panel = await server.red.slash("orders", text="R1 +2")
    await server.red.slash("ready")
    await server.gm.confirm("gm replace", player=server.red.actor, substitute=server.spectator.actor)
    assert f"replaced {server.red.mention}" in server.posts()[-1].content
    assert server.pinged(server.posts()[-1]) == {server.spectator.id}
    await server.blue.slash("ready")
    assert server.awaited() == [server.spectator]
    assert "no seat" in (await server.red.click(old_panel, "Ready")).content
    assert "✏️ `R1 +2`" in await server.spectator.say("turn")
    await server.spectator.slash("orders", text="R1 +1")
    await server.spectator.slash("ready")
    assert (await server.unit("R1"))["velocity"] == 1


async def test_the_computer_replaces_a_side_and_hands_it_back(server):
    await server.begin(BROADSIDES)
    refusals = {
        "Name the `player`": {},
        "has no seat": {"player": server.spectator.actor},
        "only the GM may play two sides": {"side": "red", "substitute": server.blue.actor},
    }
    for words, options in refusals.items():
        assert words in await server.gm.say("gm replace", **options)
    await server.gm.confirm("gm replace", side="red")
    assert "**Red**: the computer" in server.board().content
    assert server.awaited() == [server.blue]
    await server.gm.slash("gm replace", side="Red", substitute=server.red.actor)
    assert server.awaited() == [server.blue, server.red]


async def test_a_game_is_transferred_and_then_taken_over(server):
    await server.open()
    await server.gm.slash("gm transfer", to=server.spectator.actor)
    assert server.pinged(server.posts()[-1]) == {server.spectator.id}
    assert "Only this game's GM" in await server.gm.say("gm deadline", hours=1)
    assert "1 hour." in await server.spectator.say("gm deadline", hours=1)
    heir = manager(server)
    assert "Only this game's GM" in await heir.say("gm peek")
    await heir.slash("gm takeover")
    assert f"{heir.mention}, who manages this channel, has taken over" in server.posts()[-1].content
    assert server.pinged(server.posts()[-1]) == {server.spectator.id}
    assert f"GM {heir.mention}" in server.board().content
    assert "Only this game's GM" in await server.spectator.say("gm deadline", hours=2)
    assert "2 hours" in await heir.say("gm deadline", hours=2)


async def test_a_peek_shows_drafts_missions_and_doctrine_and_the_channel_learns_only_that_it_happened(server):
    await server.begin(CARRIERS)
    await server.red.slash("orders", text="R1 launch RF1")
    await server.ready_all()
    await server.red.slash("orders", text="RF1 to 77,66")
    await server.red.slash("doctrine", topic="target", answer="weakest")
    seen = await server.gm.say("gm peek", side="red")
    assert "✏️ `RF1 to 77,66`" in seen
    assert "target: weakest" in seen
    assert "Blue" not in seen
    notice = server.posts()[-1].content
    assert notice.endswith("has looked at the sealed orders and doctrine of Red.")
    assert "has looked at" in await server.blue.say("log")
    await server.play_until("Turn 2")
    assert "77" in (await server.gm.say("gm peek")).partition("### Red")[2].partition("**In force**")[2]
