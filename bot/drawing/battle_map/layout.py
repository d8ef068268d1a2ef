"""Everything on a map, placed."""

from dataclasses import dataclass

from bot.core.pictures import BattleMap
from bot.drawing.battle_map.arrows import Arrow, aim_arrows
from bot.drawing.battle_map.header import Header, lay_out_header
from bot.drawing.battle_map.labels import Label, place_labels
from bot.drawing.battle_map.pieces import Piece, fan_out, huddle
from bot.drawing.battle_map.viewport import Viewport, frame_the_fight

SIZES = (  # up to so many units: the labels' size, and the tokens' zoom
    (24, 30, 1.0),
    (36, 28, 0.9),
    (56, 25, 0.8),
    (90, 21, 0.66),
    (170, 17, 0.54),
)
SMALLEST = 14, 0.44
CROWDED_ZOOM = 0.75


@dataclass(frozen=True)
class MapLayout:
    header: Header
    view: Viewport
    zoom: float
    pieces: list[Piece]
    arrows: list[Arrow]
    labels: list[Label]


def lay_out_map(scene: BattleMap) -> MapLayout:
    units = sum(not token.ghost for token in scene.tokens)
    size, zoom = next(((size, zoom) for most, size, zoom in SIZES if units <= most), SMALLEST)
    header = lay_out_header(scene)
    view = frame_the_fight(scene, header.height)
    tokens = [token for token in scene.tokens if not scene.close_up or view.shows(token.at)]
    pieces = (huddle if scene.hexes else fan_out)(tokens, view, zoom)
    if not scene.hexes and zoom == 1 and any(piece.fanned for piece in pieces):
        # A ship drawn a little smaller in its true place misleads less than one moved aside.
        smaller = fan_out(tokens, view, CROWDED_ZOOM)
        if _ships_moved(smaller) < _ships_moved(pieces):
            pieces, zoom = smaller, CROWDED_ZOOM
    arrows = aim_arrows(scene.tracks, pieces, view, zoom)
    return MapLayout(header, view, zoom, pieces, arrows, place_labels(pieces, arrows, view.plot, size))


def _ships_moved(pieces: list[Piece]) -> int:
    return sum(piece.fanned and piece.token.kind == "ship" for piece in pieces)
