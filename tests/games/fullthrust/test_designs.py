import pytest

from bot.games.fullthrust.designs import Design
from tests.games.fullthrust.skirmish import Skirmish, group, ship


def built(*systems, **design):
    return Skirmish(ship("B1", (0, 0), *systems, **design))


@pytest.mark.parametrize(
    ("frame", "systems", "points"),
    [
        pytest.param(
            {"mass": 85, "hull": 26, "thrust": 4},
            ["2 beam3 F FS", "beam2 all", "2 beam1", "2 fcs", "salvo", "magazine 3", "screen", "3 pds"],
            290,
            id="d1",
        ),
        pytest.param(
            {"mass": 64, "hull": 19, "armour": 3, "thrust": 4},
            ["beam3 F", "2 beam2", "beam1", "torpedo F", "3 pds", "2 fcs", "adfc", "screen"],
            219,
            id="d2",
        ),
        pytest.param(
            {"mass": 80, "hull": 24, "armour": 5, "thrust": 6},
            ["beam3 FP F FS", "2 beam2", "beam1", "2 pds", "2 fcs", "screen"],
            261,
            id="d3",
        ),
    ],
)
def test_published_designs_fill_their_mass_and_cost_their_points(frame, systems, points):
    battle = built(*systems, ftl=True, **frame)
    assert battle["B1"].points == points
    assert Design(systems=systems, ftl=True, **frame).mass_used == frame["mass"]
    assert not any("B1" in note for note in battle.notes)


def test_d7_a_percentage_is_at_least_one_mass():
    assert Design(mass=4, hull=1, thrust=0, ftl=True).mass_used == 1 + 1


@pytest.mark.parametrize(
    ("system", "mass", "points"),
    [
        ("fcs", 1, 4),
        ("adfc", 2, 8),
        ("pds", 1, 3),
        ("beam1", 1, 3),
        ("beam2", 2, 6),
        ("beam2 all", 3, 9),
        ("beam3", 4, 12),
        ("beam3 all", 9, 27),
        ("beam4 F FS", 10, 30),
        ("torpedo", 4, 12),
        ("torpedo FP F FS", 6, 18),
        ("needle", 2, 6),
        ("magazine 3", 6, 18),
        ("hangar", 9, 27),
        ("hold 12", 12, 0),
        ("screen", 3, 9),
        ("screen 2", 6, 18),
    ],
)
def test_each_system_has_its_mass_and_points(system, mass, points):
    bare, fitted = (Design(mass=40, hull=4, thrust=0, systems=systems) for systems in ([], [system]))
    assert (fitted.mass_used - bare.mass_used, fitted.points - bare.points) == (mass, points)


@pytest.mark.parametrize(
    ("kind", "points"),
    [
        ("standard", 18),
        ("fast", 24),
        ("heavy", 30),
        ("interceptor", 18),
        ("attack", 24),
        ("Long Range", 24),
        ("kinetic", 18),
        ("fast heavy attack", 42),
    ],
)
def test_points_for_a_group(kind, points):
    assert 6 * Skirmish(group("BF1", (0, 0), type=kind))["BF1"].points_each == points


def test_mounts_are_lettered_by_family_and_a_launcher_draws_on_the_next_magazine():
    vessel = built("2x beam2", "Beam-1", "salvo", "magazine 2", "salvo", "magazine 3", "salvo", "beam2 AP")["B1"]
    assert [system.label for system in vessel.named("beam")] == ["beam2-a", "beam2-b", "beam1-a", "beam2-c"]
    assert [system.magazine for system in vessel.named("salvo")] == ["magazine-a", "magazine-b", "magazine-b"]


def test_a_design_over_its_mass_gets_a_note():
    assert "The B1 design carries 13 mass of parts on a mass of 10." in built("hangar", mass=10, hull=4, thrust=0).notes
