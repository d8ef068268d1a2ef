"""Buttons and menus that release 34fd5a1 posted still work. Their ids are written out as it wrote them."""

import discord
import pytest

from bot.chat.components.custom_id import CustomId
from bot.chat.handlers.routes import HANDLERS
from tests.chat.harness import menus

RELEASED_ACTIONS = (
    "turn unit pick reset confirm first ready unready sheet rewrite join muster start force concede end "
    "preview rewind replay substitute computer"
)


async def post(server, item):
    view = discord.ui.View(timeout=None).add_item(item)
    view.stop()
    channel = server.env.bot.get_channel(server.channel.id)
    return await channel.send("Posted before the upgrade", view=view, nonce=len(server.wire))


async def press(player, custom_id):
    return await player.click(await post(player.server, discord.ui.Button(label="Old", custom_id=custom_id)), "Old")


async def pick(player, custom_id, value):
    menu = discord.ui.Select(custom_id=custom_id, placeholder="Old", options=[discord.SelectOption(label=value)])
    return await player.select(await post(player.server, menu), "Old", value)


def test_every_released_action_has_a_handler():
    assert set(RELEASED_ACTIONS.split()) <= HANDLERS.keys()


@pytest.mark.parametrize("written", ["turn:1:0:0::", "pick:1:4:2:orders:B1", "confirm:1:4:0::orders: B1 +1; B2 P1"])
def test_an_id_is_written_as_it_was(written):
    assert str(CustomId.parse(written)) == written


async def test_the_buttons_of_a_lobby(server):
    await server.open()
    assert "You play **Red**" in (await press(server.red, "join:1:0:1::")).content
    assert "You play **Blue**" in (await press(server.blue, "join:1:0:0::")).content
    assert (await press(server.gm, "start:1:0:0::")).content == "The game has started."


async def test_the_menu_of_designs(server):
    await server.gm.slash("game new")
    await server.red.slash("game join", side="Red")
    assert "R1" in (await pick(server.red, "muster:1:0:1::0", "destroyer")).content


async def test_the_menus_and_buttons_of_a_panel(server):
    await server.begin()
    blue = server.blue
    assert "Change a unit's orders…" in menus(await press(blue, "turn:1:0:0::"))
    assert any(name.startswith("B2: ") for name in menus(await pick(blue, "unit:1:1:0:orders:B1", "orders B2")))
    assert "✏️ `B1 +1`" in (await pick(blue, "pick:1:1:1:orders:B1", "B1 +1")).content
    assert "✏️" not in (await press(blue, "reset:1:1:0:orders:B1")).content.partition("-# ")[0]
    assert "✏️ `B1 +2`" in (await press(blue, "confirm:1:1:0::orders: B1 +2")).content
    modal = await press(blue, "sheet:1:1:0:orders:B1")
    assert "✏️ `B1 +3`" in (await blue.submit(modal, "orders:\nB1 +3")).content
    await press(blue, "ready:1:1:0:orders:B1")
    assert server.awaited() == [server.red]
    await press(blue, "unready:1:1:0:orders:B1")
    assert server.awaited() == [blue, server.red]


async def test_the_buttons_of_a_gm(server):
    await server.begin()
    assert (await press(server.gm, "force:1:1:0::")).content == "The drafts have run."
    assert (await press(server.gm, "rewind:1:2:1::")).content.startswith("Rewound.")
    assert (await press(server.gm, "end:1:3:0::")).content.startswith("The game is ended.")


async def test_the_button_that_concedes(server):
    await server.begin()
    assert (await press(server.red, "concede:1:1:1::")).content.startswith("**Red** has conceded.")
