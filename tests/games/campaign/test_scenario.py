import math

import pytest

from bot.core.errors import BadFile, Refusal
from bot.games.campaign.hexes import distance
from bot.games.campaign.rules.capacity import canonical_race, why_barred
from bot.games.campaign.rules.supply import supply_grid
from bot.referee.scenarios import open_match, read_bundled
from tests.games.campaign.front import GAME, Front, fleet, scenario

BUNDLED = ("border-war", "narrow-front")


def race(**keys):
    return {"races": {"K": keys}}


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"K": [fleet(1301, "F5")]}, "1301 is off the map"),
        ({"K": [fleet("north", "F5")]}, "its column and then its row"),
        ({"K": [fleet(501, "F6")]}, "races.1.fleets.1.*F6.* is no class"),
        ({"K": [fleet(501, "")]}, "class is missing"),
        ({"K": [fleet(501, "BATS, F5")]}, "tag of their own"),
        ({"K": [fleet(501, "D7+VAP")]}, "after its tug"),
        ({"K": [fleet(501, "TGA+VP+VP+VP")]}, "takes two"),
        ({"K": [fleet(501, "(POL)")]}, "no crippled side"),
        ({"K": [fleet(501, "D7", 3)]}, "5H.24"),
        ({"K": [fleet(501, "2xB10", 7)]}, "squadrons"),
        ({"K": [fleet(501, "BATS", 0)]}, "5H.22"),
        ({"K": [fleet(501, "B10", 1, 1, 1, flotillas=[1, 1])]}, "5H.11"),
        ({"K": [fleet(501, "200xF5")] * 6}, "up to 1000 ships"),
        ({"K": [fleet(501, "F5")] * 61}, "fleets"),
        (race(counters=5), "counters"),
        (race(tag="Z"), "tag"),
        (race(name="Klingon Empire"), "one word"),
        (race(alliance="hegemony"), "two alliances"),
        (race(ep=0.1), "ep"),
        (race(ep=math.nan), "ep"),
        (race(worlds=[{"name": "Twin", "at": 502, "rank": "capital"}]), "just one world"),
        (race(worlds=[{"name": "Twin", "at": 513}]), "0513"),
        (race(worlds=[{"name": "kzinti prime", "at": 502}]), "(?i)kzinti prime"),
        (race(provinces=["0101-0202", "0202-0303"]), "0202"),
        (race(provinces=["0303-0101"]), "top left"),
        (race(provinces=["0101-9999"] * 100), "9999 is off the map"),
        (race(classes={"CA": "strong"}), "such as 8/4"),
        (race(classes={"CA": "8"}), "crippled side"),
        (race(classes={"CA": "8/0"}), "defence above 0"),
        (race(classes={"WITH": "8/4"}), "word of an order"),
        (race(classes={"3CV": "8/4"}), "both a class and a group"),
        (race(classes={f"C{number}": "8/4" for number in range(151)}), "classes"),
        ({"groups": {"2CV": "CV+CVE"}}, "groups.2CV"),
        ({"groups": {"9CV": "CV, 8xEFF"}}, "up to 8 ships"),
        (race(classes={"KH1": "8/4"}), "a squadron's tag"),
        ({"map": [41, 30]}, "map"),
        ({"turns": 201}, "turns"),
        ({"combat": {"table": {"2": [10] * 6}}}, "from 2 to 8"),
        ({"options": {"heavy_figthers": False}}, "heavy_figthers"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(given, words):
    with pytest.raises(BadFile, match=words):
        GAME.setup.load(scenario(**given))


def test_a_file_is_read_forgivingly():
    home = {"provinces": ["101 – 0202"], "classes": {" ca ": {"factors": "8 / 4", "role": "Police", "cost": "6 + 2"}}}
    front = Front(K=[fleet(" 0501", "2 Ca")], races={"K": home}).close("k build CA")
    assert (front.ships("K1"), front.shown("K1")["capacity"], front["K"].ep) == ("3xCA", 0, 100 + 2 - 8)


def test_the_gm_is_told_if_the_turns_are_uneven():
    assert Front().notes == []
    assert "do not give all the same number" in Front(turns=7).notes[0]


@pytest.mark.rule("5H.0", "5H.11")
def test_options_can_be_set_before_the_start_but_not_below_what_is_deployed():
    def state():
        return GAME.setup.load(scenario(K=[fleet(501, "B10", 1, 1)]))[0]

    war = state()
    GAME.setup.configure(war, "heavy_fighters", "off")
    GAME.setup.configure(war, "casual_limit", "1")
    with pytest.raises(Refusal, match=r"5H\.11"):
        GAME.setup.configure(war, "heavy_fighters", "on")
    with pytest.raises(Refusal, match=r"5H\.11"):
        GAME.setup.configure(state(), "casual_limit", "1")


def features(table):
    for name, race in table.races.items():
        yield f"{sum((each.race, each.craft) == (name, 'heavy') for each in table.squadrons.values())} counters"
        yield "ally" * (len(table.members(race.alliance)) > 1)
        supply = supply_grid(table, name)
        bases = {each.at for each in table.fleets_of(name) if table.is_fixed(each)} & supply.points - {race.capital}
        yield "chain" * any(bases and distance(at, race.capital) > table.economy.supply_range for at in supply.area)
    yield "deep" * (max(table.size) > 6)
    yield from (f"{each.craft} counter" for each in table.squadrons.values() if each.fleet)
    for each in table.fleets.values():
        for ship in each.ships:
            design = table.design(ship)
            yield from (design.role, f"{canonical_race(ship.race)} {design.code}", "captured" * ship.captured)
            yield from ("group" * bool(ship.group), (why_barred(table, ship, each.race) or "")[:5])
            yield from (
                f"heavy {design.role}" * bool(ship.heavy),
                "cruiser" if design.front.defence >= 7 else "frigate",
            )
            yield from (f"pod of {table.designs[pod].front.fighters:g}" for pod in ship.pods)


def test_the_bundled_scenarios_between_them_use_every_clause():
    found = {each for name in BUNDLED for each in features(open_match(read_bundled(name), 0, 0, 0)[0].state.table)}
    wanted = (
        "4 counters, 2 counters, ally, captured, battleship, cruiser, frigate, group, heavy ship, heavy base, pod of 3,"
        " pod of 6, 5H.22, pf counter, heavy counter, chain, deep, romulan FAL, gorn HDS, gorn LTT"
    )
    assert set(wanted.split(", ")) <= found
