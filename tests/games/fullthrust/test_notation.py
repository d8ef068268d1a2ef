from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.core.errors import Ambiguous, Illegal, Refusal, Unreadable
from bot.core.orders import Break, Clear
from bot.core.text import plain
from bot.games.fullthrust.orders.attack import Strike
from bot.games.fullthrust.orders.defend import Defend
from bot.games.fullthrust.orders.dogfight import Dogfight
from bot.games.fullthrust.orders.fire import Fire
from bot.games.fullthrust.orders.fire.volley import Volley
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.orders.intercept import Intercept
from bot.games.fullthrust.orders.launch import Launch
from bot.games.fullthrust.orders.mission import Fly
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.orders.ordnance import FireSalvo
from bot.games.fullthrust.orders.repair import Repair
from bot.games.fullthrust.orders.respond import Respond
from bot.games.fullthrust.state import Mission
from bot.games.fullthrust.systems.adfc import SetAdfc
from tests.games.fullthrust.skirmish import GAME, Skirmish, ship

FORMS = {
    "B1 P2+2": Move("B1", -2, 2),
    "B1 S1-3": Move("B1", 1, -3),
    "B1 -": Move("B1"),
    "B1 launch BF1": Launch("B1", ("BF1",)),
    "B1 launch none": Launch("B1", ()),
    "B1 salvo 30,42": FireSalvo("B1", (30, 42)),
    "B1 salvo -0.5,0 salvo-b": FireSalvo("B1", (-0.5, 0), "salvo-b"),
    "B1 salvo R2": FireSalvo("B1", "R2"),
    "B1 repair drive with 2": Repair("B1", "drive", 2),
    "BF1 escort B1": Fly("BF1", Mission(task="escort", target="B1")),
    "BF1 close R2": Fly("BF1", Mission(task="close", target="R2")),
    "BF1 standoff R2 3": Fly("BF1", Mission(task="standoff", target="R2", range=3)),
    "BF1 to 30,42": Fly("BF1", Mission(task="to", point=(30, 42))),
    "BF1 land B1": Fly("BF1", Mission(task="land", target="B1")),
    "BF1 stay": Fly("BF1", Mission(task="stay")),
    "BF1 attack R2": Strike("BF1", "R2"),
    "BF1 attack R2 close drive": Strike("BF1", "R2", True, "drive"),
    "BF1 dogfight RF1": Dogfight("BF1", ("RF1",)),
    "BF2 intercept RF1 pursue": Intercept("BF2", "RF1", "pursue"),
    "BF2 intercept RF1 drive-off": Intercept("BF2", "RF1", "drive-off"),
    "RF1 fight": Respond("RF1", True),
    "RF1 continue": Respond("RF1", False),
    "RF1 fight BF1": Respond("RF1", True, "BF1"),
    "RF1b fight": Respond("RF1b", True),
    "B1 adfc escort B2": SetAdfc("B1", "B2"),
    "B1 adfc area": SetAdfc("B1", None),
    "B1 pd RF1 pds-a pds-b": Defend("B1", "RF1", ("pds-a", "pds-b")),
    "B1 pd RS1": Defend("B1", "RS1"),
    "B1 fire R2": Fire("B1", (Volley("R2"),)),
    "B1 fire R2 beam2, R3 torpedo": Fire("B1", (Volley("R2", ("beam2",)), Volley("R3", ("torpedo",)))),
    "B1 fire R2 beam2-a needle at fcs": Fire("B1", (Volley("R2", ("beam2-a", "needle"), "fcs"),)),
    "B1 fire R2 else R3": Fire("B1", (Volley("R2"),), ((Volley("R3"),),)),
    "BF1 fire": Fire("BF1"),
    "B1 hold": Hold("B1", True),
    "break if ship lost": Break("", "ship lost", "activation"),
}
SPELLINGS = {
    "B1 P2+2": ["B1 2P+2", "B1 +2,P2", "B1 8P2+2:10", "B1 P2,+2", "b1 p 2 + 2", " B1P2+2", "B1: port 2, +2"],
    "B1 S1-3": ["B1 S1−3", "B1 S1–3", "Kestrel 1s-3", "kes s1-3", "B1 Kestrel S1-3", "Ｂ１ S1-3"],
    "B1 -": ["B1-", "B1 —", "B1 coast", "B1", "B1 8 - 8", "B1 8 0 8"],
    "B1 launch BF1 BF2": [
        "B1 launch",
        "B1 launch all",
        "B1 launch BF1, BF2",
        "B1 launch bf1 and bf2",
        "B1 launch fighters",
        "B1 launch all fighters",
    ],
    "B1 salvo 30,42": ["B1 salvo 30, 42", "B1 salvo at (30 , 42)", "B1 salvo 30 42"],
    "B2 +1": ["Shield Wall +1", '"Shield Wall" +1', "“shield wall” +1", "shieldwall +1", "B2 Shield Wall +1"],
    "B3 +1": ["Queen Anne's Pride +1", "queen anne’s pride +1", "'Queen Anne's Pride' +1", "Queen Annes Pride +1"],
    "B1 fire R1, R3 torpedo": ["B1 fire at Iron Duke, iron maiden torps", 'B1 fire "Iron Duke" and R3 with torpedo'],
    "B1 fire R2 beam2": ["B1 fire Anvil beam 2", "B1 fire R2 Anvil beam2", "B1 fire R2 beam2."],
    "BF1 standoff R2 2.5": ["BF1 stand off R2 at 2.5 mu", "BF 1 stand-off Anvil, 2.5"],
    "BF2 intercept RF1 drive-off": ["BF2 intercept RF1 drive off", "BF2 intercept RF1 driveoff"],
    "BF1 attack R2 close drive": ["BF1 attack R2 engines"],
    "BF1 attack R2 close beam": ["BF1 attack R2 close weapons", "BF1 attack R2 close weapon batteries"],
    "B1 fire R1": [
        *("B1 fire R1 with weapons", "B1 fire at R1 with all weapons", "B1 fire R1 all", "B1 fire R1 with everything."),
        *("B1 fire all weapons at R1", "B1 fire weapons at Iron Duke", "B1 fire all at R1", "B1 fire all guns on R1"),
        *("B1 open fire on R1", "B1 shoot R1", "B1 attack R1", "B1 fire R1."),
    ],
    "B1 fire R1 beam": ["B1 fire beams at R1", "B1 fire all beams at Iron Duke", "B1 fire R1 with all beams"],
    "B1 fire R1 beam2 torpedo": ["B1 fire beam2 and torpedoes at R1", "B1 fire beam2, torpedo at R1"],
    "B1 fire R1 beam, R2 torpedo": [
        "B1 fire beams at R1, torpedoes at R2",
        "B1 fire beams at R1 and torps at Anvil",
        "B1 fire beams at R1, R2 torpedo",
    ],
    "B1 fire R1 beam else R2": ["B1 fire beams at R1 else all weapons at R2"],
    "B1 fire R2 needle at drive": ["B1 fire needle at R2 drive", "B1 fire needles at Anvil at engines"],
    "B1 salvo R2": ["B1 fire salvo at R2", "B1 launch salvo at Anvil"],
    "B1 launch BF2": ["B1 launch fighters BF2"],
    "BF1 escort B1": ["BF1 screen B1", "BF1 screen Kestrel"],
    "BF1 to 30,42": ["BF1 move to 30,42", "BF1 fly to (30, 42)", "BF1 go to 30 42", "BF1 move 30,42"],
    "B1 S1+2": ["B1 8 +2,S1 10", "B1 8 S1 +2 10", "B1 8 | +2,S1 | 10", "B1 8 S1+2 = 10", "B1 turn starboard 1, +2"],
    "B1 -2": ["B1 8 -2 6", "Kestrel-2", "B1-2", "B1 Kestrel -2"],
    "B1 P2": ["B1 8 P2 8", "B1 8 2P 8", "B1 8 P 2 8", "B1 2 P", "B1 move P2"],
}


@pytest.mark.parametrize(("line", "order"), FORMS.items())
def test_every_form_in_any_case_and_spacing_reads_back(fleet, line, order):
    typed = line, line.upper(), line.lower(), "  " + line.replace(" ", " \t ") + " "
    assert [fleet.read(each) for each in typed] == [order] * 4
    assert str(order) == line


def test_clear(fleet):
    assert fleet.read("Kestrel clear") == Clear("B1")
    assert fleet.draft("orders", "B1 +1", "B2 +1", "B1 clear") == [Move("B2", 0, 1)]


@pytest.mark.parametrize(("line", "typed"), [(line, each) for line, typed in SPELLINGS.items() for each in typed])
def test_other_spellings(fleet, line, typed):
    assert str(fleet.read(typed)) == line


@pytest.mark.parametrize("name", ["Salvo", "Fire", "Torpedo", "Hold", "P2", "Close", "Else", "At Last", "-"])
def test_a_name_that_is_also_a_word_of_the_language_swallows_nothing(name):
    guns = "beam2", "torpedo", "salvo", "magazine 1", "hangar"
    ships = ship("B1", (0, 0), *guns, name=name, fighters=["fast"]), ship("R2", (0, 9), name=name), ship("R3", (0, 9))
    lines = ["B1 salvo R2", "B1 fire R2 torpedo", "B1 hold", "B1 P2", "BF1 attack R2 close", "B1 fire R2 else R3"]
    assert [str(Skirmish(*ships).read(line)) for line in lines] == lines


@pytest.mark.parametrize("name", ["At Last", "On Guard", "With Honour", "Elsewhere"])
def test_a_name_may_start_with_a_small_word(name):
    battle = Skirmish(ship("B1", (0, 0), "beam2"), ship("R1", (0, 9), name=name))
    assert [str(battle.read(f"B1 fire {word} {name}")) for word in ("", "at", "R1")] == ["B1 fire R1"] * 3


@pytest.mark.parametrize(
    ("line", "kind", "why"),
    [
        ("B1 fire Iron", Ambiguous, "Iron could be R1 Iron Duke, R3 Iron Maiden. Use the tag."),
        ("B7 P1", Unreadable, "No unit is called B7. On the table: B1, B2"),
        ("", Unreadable, "stops where a unit's tag or name should be"),
        ("B1 dance", Unreadable, "dance is no order for a ship"),
        ("BF1 P2", Unreadable, "is no order for a fighter group"),
        ("B1 P1 S1", Unreadable, "one turn"),
        ("B1 7P2+2:9", Illegal, "has velocity 8"),
        ("B1 4 +2,S1 6", Illegal, "has velocity 8"),
        ("B1 8 +2 9", Illegal, "would make it 10"),
        ("B1 repair weapons", Ambiguous, "weapons could be beam, torpedo"),
        ("B1 fire R1 beam2 and all weapons", Unreadable, "Name the weapons, or name none"),
        ("B1 Kestrel fire R9", Unreadable, "No unit is called R9"),
        ("B1 fire B2", Illegal, "needs an enemy"),
        ("B1 fire R2 beam3", Unreadable, "has no weapon called beam3. It has: beam2, beam1, torpedo, needle"),
        ("B1 pd R2", Illegal, "needs an enemy fighter group or marker"),
        ("B1 pd RF1 beam2", Unreadable, "has no point defence called beam2"),
        ("B1 adfc", Unreadable, "two modes"),
        ("B1 adfc escort B1", Illegal, "another friendly ship"),
        ("B2 launch", Illegal, "no fighters"),
        ("BF1 escort R1", Illegal, "another friendly"),
        ("BF1 standoff R2", Unreadable, "Give the range"),
        ("BF1 to Anvil", Unreadable, "Give a point"),
        ("BF1 intercept RF1", Unreadable, "End with the stance"),
        ("BF1 close R2 BF2 close R1", Unreadable, "Put ; between orders"),
        ("break if bored", Unreadable, "break if ship lost"),
    ],
)
def test_what_cannot_be_read_is_explained(fleet, line, kind, why):
    with pytest.raises(kind) as refused:
        fleet.read(line)
    assert why in plain(str(refused.value))


def test_two_ships_of_one_name_are_never_guessed():
    battle = Skirmish(ship("B1", (0, 0), name="Hope"), ship("R1", (0, 9), name="hope"))
    with pytest.raises(Ambiguous):
        battle.read("Hope +1")
    assert GAME.display.unit(battle.view(), "r1 hope").tag == "R1"


WORDS = sorted(
    {word for line in FORMS for word in line.split()} | {",", '"', "'", "Iron", "Anvil", "٣", "1e9", "9" * 30}
)
JUNK = st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=5).map(" ".join)
STARTS = sorted({" ".join(line.split()[:size]) for line in FORMS for size in (0, 1, 2, 3)})


@settings(max_examples=400, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(start=st.sampled_from(STARTS), junk=JUNK)
def test_junk_is_refused_or_is_an_order_that_reads_back(fleet, start, junk):
    try:
        order = fleet.read(f"{start} {junk}")
    except Refusal as refusal:
        assert str(refusal)
        return
    if not isinstance(order, Clear):
        assert fleet.read(str(order)) == order
    for stage in GAME.stages:
        with suppress(Refusal):
            GAME.orders.add_order(fleet.view("Blue"), stage.name, [], order)
