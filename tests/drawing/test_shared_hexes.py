import math
from itertools import combinations

from bot.core.hexes import Hex
from bot.core.pictures import BattleMap, Token
from bot.drawing.battle_map.layout import lay_out_map


def test_craft_that_share_a_hex_are_drawn_apart_and_inside_it():
    at = Hex(10, 9).point
    tokens = [Token(label=f"C{side}", at=at, side=side, kind="ship", heading=0) for side in range(3)]
    layout = lay_out_map(BattleMap(title="", sides=["A", "B", "C"], tokens=tokens, hexes=(16, 24), alt=""))
    assert len({piece.at for piece in layout.pieces}) == 3
    assert all(math.dist(piece.at, piece.true_at) < layout.view.scale / 2 for piece in layout.pieces)


def test_ghosts_that_end_in_one_hex_do_not_overlap():
    at = Hex(10, 9).point
    tokens = [Token(label="F", at=at, side=0, kind="ship", heading=turn, ghost=True) for turn in (60, 120, 240, 300)]
    layout = lay_out_map(BattleMap(title="", sides=["A"], tokens=tokens, hexes=(16, 24), alt=""))
    assert all(math.dist(a.at, b.at) > 1.4 * a.radius for a, b in combinations(layout.pieces, 2))
    assert all(math.dist(piece.at, layout.view.pixel(at)) < layout.view.scale / 2 for piece in layout.pieces)
