"""A battle plan too long to show is suggested only in part, and must look just as it would if suggested whole."""

import re

from bot.referee.drafting import agenda
from tests.chat.harness import menu, parts
from tests.chat.scenarios import scenario

SHIPS = 60


async def test_a_long_plan_counts_and_lists_what_it_does_not_show(server, monkeypatch):
    fleet = [("gunboat", number % 4 / 2, number // 4) for number in range(SHIPS)]
    await server.begin(scenario(Blue=fleet, Red=[("monitor", 7, 7)]), pace="standard")
    for player in (server.blue, server.red):
        await player.slash("orders", text="all hold")
    await server.ready_all()

    async def pages():
        first = await server.blue.slash("activate", text="B40 hold; break if ship lost; B7 fire R1")
        text, controls = first.content, parts(first)
        second = await server.blue.select(first, "Change a unit", ">1")
        return text, controls, menu(second, "Change a unit")["options"]

    text, controls, options = await pages()
    shown, more = len(re.findall(r"(?m)^(?:✏️|▫️) `", text)), int(re.search(r"and (\d+) more lines", text)[1])
    assert shown + more == SHIPS + 1
    lines = {option["value"]: option.get("description") for option in options}
    assert (lines["activation B40"], lines["activation B41"]) == ("B40 hold", "B41 fire R1")
    monkeypatch.setattr(agenda, "LONG_PLAN", SHIPS)
    assert await pages() == (text, controls, options)
