import pytest

from tests.games.fullthrust.scripted_dice import Script
from tests.games.fullthrust.skirmish import Skirmish, group, ship


@pytest.fixture(autouse=True)
def exact_dice(request):
    """Every scripted die must be rolled, and no other unless the test is marked `other_dice_show_1`."""
    Script.of_this_test.clear()
    yield
    scripts = Script.of_this_test
    unused = [entry for script in scripts for entry, places in script.unused.items() if places]
    assert not unused, f"scripted dice were not rolled: {unused}"
    unscripted = sorted({roll for script in scripts for roll in script.unscripted})
    if not request.node.get_closest_marker("other_dice_show_1"):
        assert not unscripted, f"dice were rolled with no script: {unscripted}"


@pytest.fixture
def raid():
    """RF1 has declared a close attack on B1, which BF1 escorts."""

    def make(escorts=2, raiders=6, *others, **settings):
        battle = Skirmish(
            ship("B1", (0, 0), "pds"),
            group("BF1", (0, 0), escorts, escorts="B1"),
            group("RF1", (0, 0), raiders),
            *others,
            **settings,
        )
        return battle.do("attacks", "RF1 attack B1")

    return make


@pytest.fixture
def inbound():
    """Red's salvo RS1 has been placed at a point, by R1 from 20 mu up the table."""

    def make(at, *units, **settings):
        battle = Skirmish(ship("R1", (at[0], at[1] + 20), "fcs", "salvo", "magazine 2", course=6), *units, **settings)
        return battle.do("orders", f"R1 salvo {at[0]},{at[1]}")

    return make


@pytest.fixture
def fleet():
    """One of everything, for reading lines."""
    guns = ("2 fcs", "2 beam2", "beam1", "torpedo", "needle", "2 pds", "adfc", "2 salvo", "magazine 3", "2 hangar")
    return Skirmish(
        ship("B1", (0, 0), *guns, name="Kestrel", velocity=8, fighters=["standard", "heavy"]),
        ship("B2", (3, 0), name="Shield Wall"),
        ship("B3", (6, 0), name="Queen Anne's Pride"),
        ship("R1", (0, 20), "2 hangar", name="Iron Duke", fighters=["standard", "fast"]),
        ship("R2", (3, 20), "fcs", "beam2", "screen", name="Anvil"),
        ship("R3", (6, 20), name="Iron Maiden"),
    )
