"""Lays out a battle map: its header, view, pieces, arrows and labels."""

from dataclasses import dataclass

from bot.core.pictures import BattleMap
from bot.drawing.battle_map.arrows import Arrow, lay_out_arrows
from bot.drawing.battle_map.header import Header, lay_out_header
from bot.drawing.battle_map.labels import Label, place_labels
from bot.drawing.battle_map.pieces import Piece, fan_out, fit_in_hexes
from bot.drawing.battle_map.viewport import Viewport, fit_viewport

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


def lay_out_map(battle_map: BattleMap) -> MapLayout:
    units = sum(not token.ghost for token in battle_map.tokens)
    size, zoom = next(((size, zoom) for most, size, zoom in SIZES if units <= most), SMALLEST)
    header = lay_out_header(battle_map)
    view = fit_viewport(battle_map, header.height)
    tokens = [token for token in battle_map.tokens if not battle_map.close_up or view.shows(token.at)]
    pieces = fit_in_hexes(tokens, view, zoom) if battle_map.hexes else fan_out(tokens, view, zoom)
    if not battle_map.hexes and zoom == 1 and any(piece.fanned for piece in pieces):
        # A ship drawn a little smaller in its true place misleads less than one moved aside.
        smaller = fan_out(tokens, view, CROWDED_ZOOM)
        if _ships_moved(smaller) < _ships_moved(pieces):
            pieces, zoom = smaller, CROWDED_ZOOM
    arrows = lay_out_arrows(battle_map.tracks, pieces, view, zoom)
    return MapLayout(header, view, zoom, pieces, arrows, place_labels(pieces, arrows, view.plot, size))


def _ships_moved(pieces: list[Piece]) -> int:
    return sum(piece.fanned and piece.token.kind == "ship" for piece in pieces)
