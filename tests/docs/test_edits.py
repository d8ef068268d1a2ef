"""Every line in the page on edits is carried out, in the order given."""

import re

from tests.docs.pages import page
from tests.games.campaign.front import Front, fleet
from tests.games.fullthrust.ship_files import WORN
from tests.games.fullthrust.skirmish import GAME, Skirmish, organism, ship
from tests.games.starfighter import dogfight


def lines_under(heading):
    section = page("edits.md").partition(f"## {heading}\n")[2].partition("\n## ")[0]
    lines = [line for cell in re.findall(r"(?m)^\| (`.*?) \|", section) for line in re.findall("`(.*?)`", cell)]
    assert lines
    return lines


def test_full_thrusts_lines():
    fittings = ("fcs", "salvo", "magazine 3", "rack", "3 hangar")
    battle = Skirmish(
        ship("B1", (0, 0), *fittings, armour=4, fighters=["attack with 2 missile"]),
        ship("B2", (3, 0)),
        ship("B3", (6, 0), armour=[2, 2]),
        organism("B4", (9, 0)),
        ship("R1", (0, 20)),
        ship("R2", (3, 20)),
        options={"movement": "vector", "core_systems": True, "attack_factors": 2},
    ).do("orders", "B1 salvo 0,18")
    opening = re.search(r"```\n(.*)\n```", page("edits.md"))[1].split("; ")
    for line in [*opening, *re.findall("edit text:(.+) reason:.+`", page("edits.md")), *lines_under("Full Thrust")]:
        assert GAME.editing.apply(battle.state, line, WORN.encode())


def test_starfighters_lines():
    fight = dogfight.Dogfight(*(dogfight.craft(tag, 3, 3) for tag in ("B1", "B2", "R1", "R2"))).until("move")
    for line in lines_under("Starfighter"):
        assert dogfight.GAME.editing.apply(fight.table, line, None)


def test_the_campaigns_lines():
    fleets = [fleet(501, "3xD7, 2xF5", 1), fleet(503, "2xD7"), fleet(503, "F5")]
    front = Front(K=fleets, races={"Z": {"provinces": ["0405"]}}).edit(*lines_under("Campaign"))
    assert (front.ships("K1"), front["KH2"].strength, front.table.last_turn) == ("2xD7, 2xF5, 2xD5", 4, 16)
