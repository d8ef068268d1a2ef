"""Counters, lists of ships and order lines, as players write them."""

import pytest

from bot.core.errors import Refusal
from bot.games.campaign.counters import Factors, read_counter
from tests.games.campaign.front import CLASSES, Front, fleet


@pytest.fixture(scope="module")
def front():
    return Front(K=[fleet(501, "3xD7", 2, 1, name="Home Guard"), fleet(503, "D5")], L=[])


@pytest.mark.rule("CW-2")
@pytest.mark.parametrize(
    ("text", "front", "back", "marks"),
    [
        ("8/4", Factors(8, 8), Factors(4, 4), ""),
        ("6-8(3)/3-4", Factors(6, 8, 3), Factors(3, 4), ""),
        (" 6 – 8 (3) / 3 – 4 ", Factors(6, 8, 3), Factors(3, 4), ""),
        ("4/None", Factors(4, 4), None, ""),
        ("10(8H)/5(4h)", Factors(10, 10, heavy=8), Factors(5, 5, heavy=4), ""),
        ("12(8H6)/6(4H3)", Factors(12, 12, 6, 8), Factors(6, 6, 3, 4), ""),
        ("7(5)/4(2▲)", Factors(7, 7, 5), Factors(4, 4, 2.5), ""),
        ("12(6)◆/6(3)◆", Factors(12, 12, 6), Factors(6, 6, 3), "scout"),
        ("6-8◆(3)/3-4", Factors(6, 8, 3), Factors(3, 4), "scout"),
        ("6-7■/3-4", Factors(6, 7), Factors(3, 4), "escort"),
        ("10✛/3", Factors(10, 10), Factors(3, 3), "mauler"),
        ("10✚/3", Factors(10, 10), Factors(3, 3), "mauler"),
        ("3-8T◆/1-4", Factors(3, 8), Factors(1, 4), "scout tug"),
        ("4-5U/2-3", Factors(4, 5), Factors(2, 3), "tug"),
        ("11-12P(6)/5-6(3P)", Factors(11, 12, 6, pfs=6), Factors(5, 6, 3, pfs=6), ""),
        ("2-8G<4>/1-4", Factors(2, 8), Factors(1, 4), ""),
        ("8F[6]/4", Factors(8, 8), Factors(4, 4), ""),
        ("18-21(6)/9-11(3)", Factors(18, 21, 6), Factors(9, 11, 3), ""),
        ("0(6)", Factors(0, 0, 6), None, ""),
    ],
)
def test_a_counter(text, front, back, marks):
    assert read_counter(text) == (front, back, tuple(marks.split()))
    assert read_counter(f"{front}/{back}")[:2] == (front, back)


@pytest.mark.rule("CW-2")
def test_a_group_has_the_sum_of_its_members_factors():
    table = Front(K=[fleet(501, "3CV, (3CV)")]).table
    factors = [table.factors(ship) for ship in table.fleets["K1"].ships]
    assert [str(sum(members, Factors())) for members in (factors[:3], factors[3:])] == ["18-21(6)", "9-11(3)"]


@pytest.mark.rule("CW-2")
@pytest.mark.parametrize(
    ("typed", "ships"),
    [
        ("D7C, 3xD5, 2xF5", "D7C, 3xD5, 2xF5"),
        ("d7c 3 x d5 and 2 × F5.", "D7C, 3xD5, 2xF5"),
        ("2CV", "2xCV"),
        ("3CV", "CV+MEC+EFF"),
        ("3xCV", "3xCV"),
        ("2x3CV", "2xCV+MEC+EFF"),
        ("CV + 2MEC + EFF", "CV+MEC+MEC+EFF"),
        ("CVL+2xEFF", "CVL+EFF+EFF"),
        ("(CV), crippled F5, 2x(D5), ( 2 x D7 )", "(CV), (F5), 2x(D5), 2x(D7)"),
        ("2B10, 5F5, 5 D5", "2xB10, 5xF5, 5xD5"),
        ("DN+, DN, 2xDN+", "3xDN+, DN"),
        ("DN++MEC, DN+MEC", "DN++MEC, DN+MEC"),
        ("TGA+SCP++VP+, SR+VP+VP", "TGA+SCP++VP+, SR+VP+VP"),
        ("2 captured D7, lyran (FF)", "2x captured D7, Lyran (FF)"),
    ],
)
def test_a_list_of_ships(typed, ships):
    assert Front(K=[fleet(501, typed)], L=[]).ships("K1") == ships
    assert Front(K=[fleet(501, ships)], L=[]).ships("K1") == ships


@pytest.mark.rule("CW-2")
def test_one_code_can_differ_by_race():
    races = {"Z": {"classes": {"BC": "8/4"}}, "G": {"classes": {"BC": "10/5"}}}
    front = Front(Z=[fleet(513, "BC")], G=[fleet(116, "BC")], races=races)
    assert (front.shown("Z1")["compot"], front.shown("G1")["compot"]) == (8, 10)
    assert "Klingon has no class" in front.refusal("production", "K build BC")


@pytest.mark.parametrize("code", CLASSES)
def test_every_code_reads_back(front, code):
    assert str(front.read(f"K build 2 {code.lower()}")) == f"K build 2x{code}"


@pytest.mark.parametrize(
    "line",
    [
        *("K build none", "K build D7, 2xCV+MEC+EFF, TGA+VAP", "K1 repair all", "K1 repair none", "K1 repair 2xF5"),
        *("K2 expedition Lyran", "K2 adopt", "K2 recall", "K1 buy 2", "K1 hold", "KH1 hold"),
        *("KH3 assign K2", "KH3 release", "KP1 buy 0", "KH1 transfer all to KH2", "KH1 transfer 2 from K2"),
        *("K1 move 0502 0603 press on", "K1 join K2 anyway", "K1 split D7, (F5)", "K1 react stronger this turn"),
        *("K1 split 2xD7 with KH1, KP1 to 0505 0506 anyway losing KH2", "K1 split DN+ to K2", "K1 react default"),
        *("K1 force best", "K1 force without D5S, KH1", "K1 force DN+, 2x Lyran D7, KH1", "K1 intensity 1"),
        *("K1 direct best", "K1 direct none", "K1 direct DN+ else (CV)+MEC+EFF kill", "K1 take fighters first"),
        *("K1 take 2 KH1, fighters, 3 pfs, 2xF5, (F5) then sacrifice anyway", "K1 take fighters then fighters first"),
        *("K1 stay", "K1 retreat", "K1 retreat to 0605 after 2 if outgunned", "K1 retrograde 0501"),
    ],
)
def test_a_line_reads_back_as_written(front, line):
    assert str(front.read(line)) == line


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("k1  MOVE to 604.", "K1 move 0604"),
        ("K 1 0502, 0503 -> 0504", "K1 move 0502 0503 0504"),
        ("home guard go klingon prime", "K1 move 0501"),
        ("Klingon build 2 f5 and d7", "K build 2xF5, D7"),
        ("kh1 buy 2 heavy fighters", "KH1 buy 2"),
        ("KH 3 assign to Home Guard", "KH3 assign K1"),
        ("k1 detach 2×d7 to 505 with kh1, anyway", "K1 split 2xD7 with KH1 to 0505 anyway"),
        ("k1 merge with k2", "K1 join K2"),
        ("K1 lose crippled F5", "K1 take (F5)"),
    ],
)
def test_sloppy_typing(front, typed, line):
    assert str(front.read(typed)) == line


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("K1", "The order is missing"),
        ("K1 dance", "is not an order for"),
        ("K-1 617", "0617 is off the map"),
        ("K1 move", "Give a hex"),
        ("K build D6->D6D", "is no class of ship"),
        ("K build 3x", "class is missing"),
        ("K build 0xF5", "1 to 200"),
        ("K build 9999xF5", "1 to 200"),
        ("K build CV+9MEC", "up to 8"),
        ("KH1 buy many", "Say how many"),
        ("KH1 transfer 2 K2", "transfer 2 from"),
        ("K1 direct 2xF5", "CW-17"),
    ],
)
def test_a_bad_line_says_what_is_wrong(front, line, words):
    with pytest.raises(Refusal, match=words):
        front.read(line)
