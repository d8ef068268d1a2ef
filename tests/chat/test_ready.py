"""Taking back a Ready, and sending one twice."""

from bot.chat.handlers import turn
from tests.chat.harness import buttons
from tests.chat.scenarios import BROADSIDES


async def test_a_ready_is_taken_back_by_button_or_command_until_the_step_closes(server):
    await server.begin(BROADSIDES)
    assert "no Ready to take back" in await server.blue.say("unready")
    assert "no seat" in await server.spectator.say("unready")
    await server.blue.slash("ready")
    panel = await server.blue.click(await server.blue.slash("turn"), "Take back Ready")
    assert ("Ready" in buttons(panel), "Take back Ready" in buttons(panel)) == (True, False)
    await server.red.slash("ready")
    assert (server.awaited(), (await server.export())["step"]) == ([server.blue], "1A")
    await server.red.slash("unready")
    assert server.awaited() == [server.blue, server.red]

    await server.blue.slash("ready")
    late = await server.blue.slash("turn")
    await server.red.slash("ready")
    closed = await server.export()
    assert "did nothing" in (await server.blue.click(late, "Take back Ready")).content
    assert "only the GM can rewind" in await server.blue.say("unready")
    assert await server.export() == closed


async def test_a_ready_sent_twice_does_not_accept_the_next_wait_unseen(server, monkeypatch):
    await server.begin(BROADSIDES, pace="express")
    await server.red.slash("ready")
    referee = server.env.bot.referee
    as_it_arrived = [await referee.match(server.channel.id)]
    await server.blue.slash("ready")
    assert "Turn 2" in server.board().content

    async def current_match(call):
        """simcord runs one command at a time, so the twin is shown the game as it would have found it."""
        return as_it_arrived.pop() if as_it_arrived else await referee.match(server.channel.id)

    monkeypatch.setattr(turn, "current_match", current_match)
    twin = await server.blue.slash("ready")
    assert "did nothing" in twin.content
    assert "Ready" in buttons(twin)
    assert server.awaited() == [server.blue, server.red]
    await server.red.slash("ready")
    assert server.awaited() == [server.blue]
    await server.blue.slash("ready")
    assert "Turn 3" in server.board().content
