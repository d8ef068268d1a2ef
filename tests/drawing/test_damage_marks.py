"""Damage, sides and systems can be told at a glance."""

from typing import get_args

from bot.core.pictures import BoxRow, Glyph, Sheet, SystemCard
from bot.drawing import draw
from bot.drawing.battle_map.layout import lay_out_map
from bot.drawing.colours import BLUE, BRIGHT, RED
from tests.drawing.pictures import battle_map, image_of, sheet, token


def pixels(picture, colour):
    return {each: number for number, each in image_of(picture).convert("RGB").getcolors()}.get(colour, 0)


def test_a_sheet_takes_its_sides_colour():
    red = Sheet(title="R1", subtitle="", sides=["Red", "Blue"], side=0, rows=[], cards=[], alt="")
    assert pixels(red, RED) > 1000
    assert pixels(red, BLUE) == 0


def test_every_glyph_and_every_state_of_a_box_looks_different():
    cards = [sheet(cards=[SystemCard(label="a", condition="working", glyph=each)]) for each in (None, *get_args(Glyph))]
    rows = [sheet(rows=[BoxRow(label="a", boxes=1, lost=lost, vacant=gap)]) for lost, gap in ((0, 0), (1, 0), (0, 1))]
    assert len({draw(each) for each in cards + rows}) == len(cards + rows)


def test_only_a_damaged_ship_has_a_gauge_and_it_shortens():
    whole, low, high = (pixels(battle_map(token(heading=0, hull=hull)), BRIGHT) for hull in (1, 0.25, 0.75))
    assert whole < low < high


def test_ships_in_ranks_shrink_before_they_are_moved_aside():
    places = [(0, 0), (0, 3.5), (120, 80)]
    layout = lay_out_map(battle_map(*(token(x, y, heading=90) for x, y in places)))
    assert not any(piece.fanned for piece in layout.pieces)
