"""A scene or a sheet in, a PNG out.

Layout decides where things go, in pixels with +y down, and paints nothing. The painters only follow it.
"""

from bot.core.pictures import Picture, Scene
from bot.drawing.map_painter import paint_map
from bot.drawing.sheet_painter import paint_sheet

__all__ = ["draw"]


def draw(picture: Picture) -> bytes:
    """The picture as a palette PNG. Safe to call from several threads at once."""
    return paint_map(picture) if isinstance(picture, Scene) else paint_sheet(picture)
