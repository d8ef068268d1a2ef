from bot.core.pictures import BattleMap, MapHex, MapUnit, StrategicMap, Token
from bot.drawing.battle_map.header import lay_out_header
from bot.drawing.font_coverage import drawable
from bot.drawing.strategic_map.layout import lay_out_strategic_map


def test_what_cannot_be_drawn_leaves_no_trace():
    assert drawable("B1 大和") == "B1"
    assert drawable("連合, course 3") == "course 3"
    assert drawable("Аврора") == "Аврора"


def test_a_side_that_cannot_be_drawn_goes_by_its_tags_or_else_its_number():
    tokens = [Token(label=label, at=(0, 0), side=0, kind="ship") for label in ("AF1×6", "A1")]
    header = lay_out_header(BattleMap(title="", sides=["連合", "Red", "帝国"], tokens=tokens, alt=""))
    assert [entry.name.words for entry in header.key] == ["A", "Red", "Side 3"]


def test_a_race_that_cannot_be_drawn_goes_by_its_tags_and_a_world_by_its_hex():
    sectors = [MapHex(at=(1, 1), world="major", name="地球")]
    stacks = [MapUnit(label="K1", at=(1, 1), side=0, kind="fleet", strength=9)]
    layout = lay_out_strategic_map(
        StrategicMap(
            title="", sides=["帝国"], alliances=[[0]], size=(1, 1), notes=[], sectors=sectors, stacks=stacks, alt=""
        )
    )
    assert layout.sides[0].name.text.words == "K"
    assert layout.hexes[0].name is None
