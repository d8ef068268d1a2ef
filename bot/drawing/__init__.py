"""Turns a map, a sheet or a chart into a PNG.

Layout modules decide where things go, in pixels with +y down. Painter modules draw what was laid out.
The imports are lazy, so a process that leaves its drawing to workers never loads the painters.
"""

from io import BytesIO

lazy from PIL.Image import Image

from bot.core.pictures import BattleMap, Chart, Picture, StrategicMap
lazy from bot.drawing.battle_map.painter import paint_battle_map
lazy from bot.drawing.chart_painter import paint_chart
lazy from bot.drawing.sheets.painter import paint_sheet
lazy from bot.drawing.strategic_map.painter import paint_strategic_map


def draw(picture: Picture) -> bytes:
    """The picture as a palette PNG. Safe to call from several threads at once."""
    return png(paint(picture))


def paint(picture: Picture) -> Image:
    """The picture as a palette image."""
    if isinstance(picture, Chart):
        return paint_chart(picture)
    if isinstance(picture, StrategicMap):
        return paint_strategic_map(picture)
    if isinstance(picture, BattleMap):
        return paint_battle_map(picture)
    return paint_sheet(picture)


def png(image: Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=2)  # the default takes three times as long to save a fifth
    return file.getvalue()
