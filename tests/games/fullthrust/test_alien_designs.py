import pytest
from pydantic import ValidationError

from bot.games.fullthrust.designs import Design
from bot.games.fullthrust.fleets.descriptions import fleet_points
from bot.games.fullthrust.fleets.offers import bundled
from bot.referee import scenarios
from tests.games.fullthrust.skirmish import Skirmish, group, ship

D4 = {"race": "kravak", "hull": 40, "thrust": 4, "systems": ["2 kgun5", "kgun1", "4 scattergun", "2 fcs"]}
D5 = {
    "race": "phalon",
    "hull": 20,
    "armour": [4, 8],
    "thrust": 4,
    "systems": ["2 pulser F", "pulser FP F FS", "2 pulser all", "plasma3", "3 fcs", "shroud"],
}
D6 = {
    "race": "Sa'Vasku",
    "hull": 30,
    "armour": 10,
    "thrust": 0,
    "power": 22,
    "systems": ["3 stinger", "pod", "2 spicule", "2 cortex", "node"],
}


def built(*systems, **design):
    return Skirmish(ship("B1", (0, 0), *systems, **design))["B1"]


def published(design):
    return built(*design["systems"], ftl=True, **{key: value for key, value in design.items() if key != "systems"})


@pytest.mark.parametrize(("design", "points"), [(D4, 384), (D5, 379), (D6, 320)], ids=["d4", "d5", "d6"])
def test_published_alien_designs_fill_their_mass_and_cost_their_points(design, points):
    made = Design(mass=100, ftl=True, **design)
    assert (made.mass_used, made.points) == (100, points)
    assert Design.model_validate_json(made.model_dump_json()) == made


def test_kravak_have_advanced_drives_and_kinetic_fighters():
    assert published(D4).advanced
    assert Skirmish(ship("B1", (0, 0), "hangar", race="kravak", fighters=["heavy"]))["BF1"].kinetic


def test_a_shell_is_written_outermost_first():
    assert published(D5).shell == [4, 8]


def test_d6_a_savasku_ship_has_generators_and_organs_and_no_crew():
    vessel = published(D6)
    assert (vessel.generators, vessel.crew, vessel.rated_thrust, vessel.advanced) == ([5, 5, 6, 6], 0, 0, True)
    assert (vessel.system("drive").steps, vessel.system("drive").mass, vessel.system("ftl").mass) == (2, 10, 10)
    assert [vessel.system(label).kind for label in ("spicule-b", "cortex-a", "node-a")] == ["pds", "fcs", "screen"]


def test_d9_a_screen_node_on_mass_120_weighs_6():
    vessel = built("2 node", "womb", race="savasku", mass=120, thrust=0, power=8)
    assert [(each.kind, each.mass) for each in vessel.systems[1:]] == [("screen", 6), ("screen", 6), ("hangar", 3)]


@pytest.mark.parametrize(
    ("text", "loads", "mass"),
    [
        ("magazine mass 8", (4, 0), 8),
        ("magazine 1 + 2 er", (1, 2), 8),
        ("magazine 2 + 1 er mass 8", (2, 1), 8),
        ("magazine mass 6", (3, 0), 6),
        ("magazine 2 er", (0, 2), 6),
        ("magazine 12 er", (0, 12), 36),
    ],
)
def test_s2_a_magazine_holds_loads_up_to_its_mass(text, loads, mass):
    magazine = built(text).system("magazine-a")
    assert ((magazine.loads, magazine.extended), magazine.mass) == (loads, mass)


@pytest.mark.parametrize(
    ("system", "mass", "points"),
    [
        ("submunition", 1, 3),
        ("missile", 2, 6),
        ("rack", 4, 12),
        ("rack er", 5, 15),
        ("kgun2", 3, 12),
        ("kgun2 F FS", 4, 16),
        ("kgun3", 5, 20),
        ("kgun6", 14, 56),
        ("mkp", 1, 4),
        ("plasma2", 10, 30),
    ],
)
def test_each_system_has_its_mass_and_points(system, mass, points):
    bare, fitted = (Design(mass=40, hull=4, thrust=0, systems=systems) for systems in ([], [system]))
    assert (fitted.mass_used - bare.mass_used, fitted.points - bare.points) == (mass, points)


def test_racks_are_their_own_magazines_and_pulsers_are_rated_by_setting():
    vessel = built("rack", "rack er AP FP F", "pulser C", "pulser", "pulser-l all")
    racks = [(each.magazine, each.loads, each.extended) for each in vessel.named("rack")]
    assert racks == [("rack-a", 1, 0), ("rack-b", 0, 1)]
    assert {each.label: each.rating for each in vessel.named("pulser")} == {"pulser-a": 1, "pulser-b": 2, "pulser-c": 3}


@pytest.mark.rule("ORD-2", "ORD-7")
@pytest.mark.parametrize(
    ("kind", "load", "each"),
    [
        ("torpedo", {}, 6),
        ("standard with missile", {"missile": 1}, 3 + 4),
        ("standard with 2 torpedo-sr", {"torpedo-sr": 2}, 3 + 12),
        ("attack with 2 torpedo-sr + 3 missiles", {"torpedo-sr": 2, "missile": 3}, 4 + 24),
    ],
)
def test_a_load_is_charged_for_the_smallest_rack_that_holds_it(kind, load, each):
    fighters = Skirmish(group("BF1", (0, 0), type=kind))["BF1"]
    assert (fighters.load, fighters.points_each) == (load, each)


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"systems": ["magazine 2 + 1 er mass 6"]}, "take 7 mass"),
        ({"systems": ["kgun3 F FS"]}, "at most 1 arc"),
        ({"systems": ["stinger"]}, "savasku"),
        ({"systems": ["hangar"], "fighters": ["attack with 2 torpedo-lr + missile"]}, "7 hardpoints"),
        ({"systems": ["hangar"], "fighters": ["attack with 2 bombs"]}, "not fighter ordnance"),
        ({"race": "savasku"}, "power in place of thrust"),
        ({"race": "savasku", "thrust": 0, "power": 4, "systems": ["pds"]}, "has no pds"),
        ({"thrust": None}, "thrust is missing"),
    ],
)
def test_what_cannot_be_built_is_refused(changes, why):
    with pytest.raises(ValidationError, match=why):
        Design(**{"mass": 40, "hull": 4, "thrust": 2} | changes)


def test_every_bundled_design_fits_its_mass():
    assert [each.name for each in bundled() if each.design.mass_used > each.design.mass] == []


@pytest.mark.parametrize(
    "name", [name for name in scenarios.bundled() if b'"fullthrust"' in scenarios.read_bundled(name)]
)
def test_bundled_scenarios_are_about_even_in_points(name):
    # Equal points make uneven battles between races, so the weaker side may have up to a tenth more.
    table = scenarios.open_match(scenarios.read_bundled(name), 0, 0, 0)[0].state.table
    points = [fleet_points(table, side) for side in table.sides]
    assert max(points) <= 1.1 * min(points)
