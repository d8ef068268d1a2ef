"""Turns a map, a sheet or a chart into a PNG.

Layout modules decide where things go, in pixels with +y down. Painter modules draw what was laid out.
"""

from bot.core.pictures import BattleMap, Chart, Picture, StrategicMap
from bot.drawing.battle_map.painter import paint_battle_map
from bot.drawing.chart_painter import paint_chart
from bot.drawing.sheets.painter import paint_sheet
from bot.drawing.strategic_map.painter import paint_strategic_map

__all__ = ["draw"]


def draw(picture: Picture) -> bytes:
    """The picture as a palette PNG. Safe to call from several threads at once."""
    if isinstance(picture, Chart):
        return paint_chart(picture)
    if isinstance(picture, StrategicMap):
        return paint_strategic_map(picture)
    if isinstance(picture, BattleMap):
        return paint_battle_map(picture)
    return paint_sheet(picture)
