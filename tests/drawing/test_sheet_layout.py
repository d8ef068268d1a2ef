from itertools import combinations

import pytest

from bot.core.pictures import BoxRow, Sheet, SystemCard
from bot.drawing.geometry import WIDTH
from bot.drawing.sheets.layout import lay_out_sheet


def layout_of(title="Anvil", rows=(), cards=()):
    return lay_out_sheet(Sheet(title=title, subtitle="", rows=list(rows), cards=list(cards), alt=""))


@pytest.mark.parametrize("count", [1, 14, 20, 21, 100])
def test_every_box_and_fitting_has_its_own_place_on_the_sheet(count):
    row = BoxRow(label="Hull 1", boxes=count, lost=0, note="check 6")
    layout = layout_of(rows=[row, row], cards=[SystemCard(label="beam2-a", condition="working")] * count)
    boxes = [box for row in layout.rows for box in row.boxes] + [card.box for card in layout.cards]
    assert len(boxes) == 3 * count
    assert all(box.left > 0 and box.right < WIDTH and box.bottom < layout.height and box.width >= 28 for box in boxes)
    assert all(a.right < b.left or a.bottom < b.top for a, b in combinations(boxes, 2))
    for row in layout.rows:
        assert max(box.right for box in row.boxes) < row.note_left < WIDTH - row.note.width


def test_a_long_title_shrinks_before_it_is_cut():
    name = "The Indefatigable Spirit of Reasonable Compromise"
    shrunk, cut = layout_of(name).title, layout_of("W" * 50).title
    assert shrunk.words == name
    assert shrunk.size < layout_of().title.size
    assert cut.words.endswith("W…")
    assert max(shrunk.width, cut.width) < WIDTH


def test_a_title_is_one_line_of_printable_characters():
    assert layout_of("Iron\n\x00Duke").title.words == "Iron Duke"
