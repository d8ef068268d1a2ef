import pytest

from bot.core.errors import Illegal
from tests.games.starfighter.dogfight import GAME, Dogfight, craft

TABLE = {
    2: "F F",
    3: "F F F; F L; F R",
    4: "F F F F; F F L; F F R; F L F; F R F; F LL; F RR",
    5: "F F F F F; F F F L; F F F R; F F L F; F F R F; F F LL; F F RR; F L F F; F R F F; F LL F; F RR F",
}


def moving(throttle="high", at=(5, 5), facing="N", engine_lost=0):
    fight = Dogfight(craft("B1", *at, facing), craft("R1", 12, 20, "S"), craft("B2", 14, 2))
    fight["B1"].engine_lost = engine_lost
    return fight.close(f"B1 throttle {throttle}")


@pytest.mark.rule("SF-4", "SF-6", "SF-7", "SF-8", "SF-12")
@pytest.mark.parametrize(
    ("throttle", "engine_lost", "points"),
    [("low", 0, 3), ("high", 0, 4), ("ab", 0, 5), ("low", 1, 2), ("high", 1, 3), ("ab", 1, 4)],
)
def test_the_table_of_legal_moves(throttle, engine_lost, points):
    fight = moving(throttle, engine_lost=engine_lost)
    lines = [str(choice.order) for choice in GAME.orders.choices(fight.view, "move", "B1", []) if choice.menu == "Move"]
    assert sorted(lines) == sorted(f"B1 {move}" for move in TABLE[points].split("; "))
    assert [str(fight.order(line)) for line in lines] == lines
    assert fight.asked() == (["B1"] if points > 2 else [])


@pytest.mark.rule("SF-6")
@pytest.mark.parametrize(
    ("move", "at", "facing"),
    [
        ("F F F F F", (5, 10), "N"),
        ("F F F L", (5, 8), "NW"),
        ("F R F F", (7, 7), "NE"),
        ("F F RR", (5, 7), "SE"),
        ("F LL F", (4, 5), "SW"),
    ],
)
def test_where_a_move_ends(move, at, facing):
    fight = moving("ab").close(f"B1 {move}")
    assert (fight["B1"].at, fight["B1"].facing) == (at, facing)


@pytest.mark.rule("SF-6", "SF-7", "SF-8")
@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("L F F F", "needs a step forward"),
        ("F L L", "needs a step forward"),
        ("F L R", "needs a step forward"),
        ("F F F F", r"costs 4 MP .* all of its 5"),
        ("F L F R", r"costs 6 MP \(1 \+ 2 \+ 1 \+ 2\)"),
    ],
)
def test_an_illegal_move_is_explained(move, why):
    with pytest.raises(Illegal, match=why):
        moving("ab").order(f"B1 {move}")


@pytest.mark.rule("SF-7")
def test_last_turns_step_does_not_count():
    fight = moving().close("B1 F F F F").until("throttle").close()
    with pytest.raises(Illegal, match="needs a step forward"):
        fight.order("B1 L F F")


@pytest.mark.rule("SF-8")
@pytest.mark.parametrize(("at", "facing"), [((5, 21), "N"), ((5, 4), "S"), ((4, 9), "NW"), ((13, 9), "SE")])
def test_leaving_a_board_of_16_by_24_is_confirmed_and_is_a_withdrawal(at, facing):
    assert moving("low", at, facing).close("B1 F F F withdraw")["B1"].status == "flying"
    fight = moving("high", at, facing)
    with pytest.raises(Illegal, match="write `B1 F F F F withdraw`"):
        fight.order("B1 F F F F")
    assert fight.close("B1 F F F F withdraw")["B1"].status == "withdrawn"


@pytest.mark.rule("SF-8")
def test_craft_may_share_a_hex():
    fight = Dogfight(craft("B1", 5, 5), craft("R1", 5, 13, "S")).until("fire")
    assert fight["B1"].at == fight["R1"].at == (5, 9)
    assert GAME.rules.decisions(fight.table) == []


@pytest.mark.rule("SF-5")
@pytest.mark.parametrize(("face", "throttle"), list(enumerate(["low", "low", "high", "high", "high", "ab"], 1)))
def test_in_solo_play_all_but_the_star_roll_for_throttle(face, throttle):
    dice = {"throttle B2": str(face), "throttle R1": str(face)}
    fight = Dogfight(craft("B1", 1, 1, star=True), craft("B2", 3, 1), craft("R1", 5, 1), dice=dice, options={"solo": 1})
    assert fight.asked() == ["B1"]
    with pytest.raises(Illegal, match="rolls for it"):
        fight.order("B2 throttle low")
    fight.close("B1 throttle ab")
    assert [fight[tag].throttle for tag in ("B1", "B2", "R1")] == ["ab", throttle, throttle]


def test_one_sides_consecutive_craft_are_asked_together_and_move_once():
    fight = Dogfight(craft("B1", 1, 1), craft("B2", 3, 1), craft("R1", 5, 1), craft("B3", 7, 1)).close()
    assert fight.asked() == ["B1", "B2"]
    assert fight.close().asked() == ["R1"]
    with pytest.raises(Illegal, match="already moved"):
        fight.order("B1 F F F F")
    assert fight.close().asked() == ["B3"]


@pytest.mark.parametrize(
    ("line", "why"), [("B1 run", "no edge to run for"), ("B1 fire R1", "not an order for moves"), ("B1 low", "not an")]
)
def test_other_orders_are_refused_as_moves(line, why):
    with pytest.raises(Illegal, match=why):
        moving().order(line)
