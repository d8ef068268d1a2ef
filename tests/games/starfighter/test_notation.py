import pytest

from bot.core.errors import Refusal
from tests.games.starfighter.dogfight import GAME, Dogfight, craft

VIEW = Dogfight(
    craft("B1", 1, 1, name="Ray Gunn"),
    craft("B2", 3, 1, name="Chase"),
    craft("R1", 5, 1, name="Mars"),
    craft("R2", 7, 1, name="Talon"),
).view
SPELLINGS = {
    "B1 throttle ab": ["b1 AB", "Ray Gunn afterburners", "B1 Ray Gunn throttle after burner", "B1: throttle AB."],
    "B1 throttle low": ["B1 throttle L", "b1 low throttle"],
    "B1 F F L F": ["b1 fflf", "B1 F,F,L,F", "B1 f-f-l-f", "B1 move F F L F", "ray forward forward left forward"],
    "B1 F RR F": ["B1 FRRF"],
    "B1 F R withdraw": ["b1 fr WITHDRAW", "B1 forward, right, withdraw"],
    "B1 tail R2": ["B1 get on R2's tail", "B1 get on Talon’s six", "b1 get on r2s tail", "B1 Get on R2 tail"],
    "B1 tail R1": ["B1 get on Mars' tail"],
    "B2 chase R1": ["Chase chase Mars", "B2 Chase chase R1"],
    "B2 chase": [],
    "B1 fire R2 else R1": ["B1 shoot at Talon else Mars"],
    "B1 hold fire": [],
    "B1 hold": [],
    "B1 evade": [],
    "B1 clear": [],
}


@pytest.mark.parametrize(
    ("meant", "typed"), [(line, each) for line, ways in SPELLINGS.items() for each in (line, *ways)]
)
def test_lines_as_people_type_them(meant, typed):
    assert str(GAME.orders.read(VIEW, typed)) == meant


def test_hold_fire_is_never_taken_for_a_throttle_or_a_move():
    assert GAME.orders.read(VIEW, "B1 hold fire").stages == ("fire",)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("B1 throttle 11", "`low`, `high` or `ab`"),
        ("B1", "is no order"),
        ("B1 loop", "is no order"),
        ("B1 F F X", "`X` is left over"),
        ("B1 F F fire R1", "Put `;` between"),
        ("B1 fire", "stops where a unit"),
        ("B1 fire B2", "needs an enemy"),
        ("B1 tail R9", "No unit is called `R9`"),
    ],
)
def test_refusals_say_what_is_wrong(typed, why):
    with pytest.raises(Refusal, match=why):
        GAME.orders.read(VIEW, typed)
