import math

from bot.core.hexes import Hex
from bot.core.pictures import Scene, Token
from bot.drawing.map_layout import lay_out_map


def test_craft_that_share_a_hex_are_drawn_apart_and_inside_it():
    at = Hex(10, 9).point
    tokens = [Token(label=f"C{side}", at=at, side=side, kind="ship", heading=0) for side in range(3)]
    layout = lay_out_map(Scene(title="", sides=["A", "B", "C"], tokens=tokens, hexes=(16, 24), alt=""))
    assert len({piece.at for piece in layout.pieces}) == 3
    assert all(math.dist(piece.at, piece.home) < layout.view.scale / 2 for piece in layout.pieces)
