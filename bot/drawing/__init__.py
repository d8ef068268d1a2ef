"""A scene, a theatre, a sheet or a chart in, a PNG out.

Layout decides where things go, in pixels with +y down, and paints nothing. The painters only follow it.
"""

from bot.core.pictures import BattleMap, Chart, Picture, StrategicMap
from bot.drawing.battle_map.painter import paint_map
from bot.drawing.chart_painter import paint_chart
from bot.drawing.sheets.sheet_painter import paint_sheet
from bot.drawing.strategic_map.painter import paint_theatre

__all__ = ["draw"]


def draw(picture: Picture) -> bytes:
    """The picture as a palette PNG. Safe to call from several threads at once."""
    if isinstance(picture, Chart):
        return paint_chart(picture)
    if isinstance(picture, StrategicMap):
        return paint_theatre(picture)
    return paint_map(picture) if isinstance(picture, BattleMap) else paint_sheet(picture)
