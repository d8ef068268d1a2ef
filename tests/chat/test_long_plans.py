"""A battle plan too long to show is counted, and its units are all in the menu."""

import re

from tests.chat.harness import menu
from tests.chat.scenarios import scenario

SHIPS = 60


async def test_a_long_plan_counts_and_lists_what_it_does_not_show(server):
    fleet = [("gunboat", number % 4 / 2, number // 4) for number in range(SHIPS)]
    await server.begin(scenario(Blue=fleet, Red=[("monitor", 7, 7)]), pace="standard")
    for player in (server.blue, server.red):
        await player.slash("orders", text="all hold")
    await server.ready_all()
    first = await server.blue.slash("activate", text="B40 hold; break if ship lost; B7 fire R1")
    text = first.content
    options = menu(await server.blue.select(first, "Change a unit", ">1"), "Change a unit")["options"]
    shown, more = len(re.findall(r"(?m)^(?:✏️|▫️) `", text)), int(re.search(r"and (\d+) more lines", text)[1])
    assert shown + more == SHIPS + 1
    lines = {option["value"]: option.get("description") for option in options}
    assert (lines["activation B40"], lines["activation B41"]) == ("B40 hold", "B41 fire R1")
