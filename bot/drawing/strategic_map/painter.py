"""Paints a strategic map, from the back to the front."""

from itertools import groupby

from PIL import Image

from bot.core.pictures import Point, Route, StrategicMap
from bot.drawing.backdrop import Backdrop
from bot.drawing.battle_map.header import TITLE_HEIGHT
from bot.drawing.battle_map.painter import ARROWHEAD
from bot.drawing.canvas import Canvas
from bot.drawing.colours import BRIGHT, GREY, MUTED, ORANGE, SPACE, SideColours, colours_by_side, mix
from bot.drawing.geometry import MARGIN, Box, bearing, placed, towards
from bot.drawing.strategic_map.hex_grid import RADIUS, SPAN, Grid, hexagon_about
from bot.drawing.strategic_map.hex_layout import HexLayout
from bot.drawing.strategic_map.layout import SWATCH, KeyEntry, StrategicLayout, lay_out_strategic_map
from bot.drawing.strategic_map.symbols import (
    BATTLE_COLOUR,
    NO_SUPPLY_COLOUR,
    counter_outline,
    paint_base,
    paint_battle,
    paint_counter,
    paint_fighters,
    paint_unsupplied,
    paint_world,
)
from bot.drawing.strategic_map.territory import (
    TINT_IN_REACH,
    paint_hatching,
    paint_pip,
    paint_supply,
    paint_territory,
    paint_tints,
    tint,
)
from bot.drawing.text import Text

DETOUR = (48, 88), (32, 44)  # the end of a route that avoids a hex's number, from the last hex's centre


def paint_strategic_map(strategic_map: StrategicMap) -> Image.Image:
    layout = lay_out_strategic_map(strategic_map)
    grid = layout.grid
    colours = colours_by_side(strategic_map.sides)

    backdrop = Backdrop(layout.height, layout.width)
    paint_tints(backdrop, layout, colours)
    canvas = Canvas(backdrop)
    paint_territory(canvas, layout, colours)
    paint_supply(canvas, layout, colours)
    for cell in layout.hexes:
        if cell.map_hex.battle:
            paint_battle(canvas, grid.centre(cell.map_hex.at), RADIUS * grid.zoom)
    _paint_routes(canvas, strategic_map.routes, grid, colours)
    for cell in layout.hexes:
        _paint_hex_contents(canvas, cell, layout, colours)
    _paint_header_and_roster(canvas, layout, colours)
    for key_entry in layout.key:
        _paint_key_entry(canvas, key_entry, colours)
    return canvas.image([*colours.values(), NO_SUPPLY_COLOUR, ORANGE])


def _paint_routes(canvas: Canvas, routes: list[Route], grid: Grid, colours: SideColours) -> None:
    lines = [(route, points) for route in routes if (points := _route_points(route, grid))]
    for route, points in lines:
        shaft = [*points[:-1], towards(points[-1], points[-2], 14 * grid.zoom)]
        if route.style == "ghost":
            canvas.dashes(shaft, colours[route.side], 6 * grid.zoom, 18 * grid.zoom, 8 * grid.zoom)
        else:
            canvas.line(shaft, mix(colours[route.side], 0.55), 6 * grid.zoom)
            canvas.disc(shaft[0], 8 * grid.zoom, mix(colours[route.side], 0.55))
    for route, points in lines:
        head = placed(ARROWHEAD, points[-1], 28 * grid.zoom, bearing(*points[-2:]))
        canvas.outline(head, SPACE, 3)
        canvas.polygon(head, mix(colours[route.side], 1 if route.style == "ghost" else 0.7))


def _route_points(route: Route, grid: Grid) -> list[Point]:
    """A route's line, or nothing if it goes nowhere. It stops just inside the last hex, clear of any counter."""
    centres = [grid.centre(place) for place in route.places if grid.holds(place)]
    points = [centre for centre, _ in groupby(centres)]  # without repeats
    if len(points) < 2:
        return []
    if bearing(*points[-2:]) == 0:  # from straight below, the head would lie under a hex's number
        return [*points[:-1], *placed(DETOUR, points[-1], grid.zoom)]
    return [*points[:-1], towards(points[-1], points[-2], (SPAN / 2 - 4) * grid.zoom)]


def _paint_hex_contents(canvas: Canvas, cell: HexLayout, layout: StrategicLayout, colours: SideColours) -> None:
    colour = colours[cell.map_hex.owner]
    lit = cell.map_hex.battle or cell.map_hex.at in layout.reach
    ground = BATTLE_COLOUR if cell.map_hex.battle else tint(cell.map_hex, layout, colours)
    canvas.box(cell.number.box, ground)  # no dot, stripe or route runs through the digits
    canvas.text(cell.number.box.centre, cell.number.text, BRIGHT if lit else MUTED, "m")
    if cell.world:
        paint_world(canvas, cell.map_hex.world, cell.world.box, cell.world.text, colour)
    for caption in filter(None, (cell.name, cell.more)):
        plate = Box.around(caption.box.centre, caption.text.width + 4, caption.text.size * 1.05)
        canvas.box(plate, SPACE, corner=4)
        canvas.text(plate.centre, caption.text, BRIGHT, "m")
    for counter in cell.counters:
        paint_counter(canvas, counter, colours[counter.unit.side])


def _paint_header_and_roster(canvas: Canvas, layout: StrategicLayout, colours: SideColours) -> None:
    canvas.text((MARGIN, TITLE_HEIGHT / 2), layout.title, BRIGHT)
    for entry in layout.sides:
        left, y = entry.name.box.left, entry.name.box.centre[1]
        canvas.polygon(counter_outline(entry.side, Box(left, y - 11, left + SWATCH - 8, y + 11)), colours[entry.side])
        canvas.text((left + SWATCH, y), entry.name.text, colours[entry.side])
        canvas.text((left + SWATCH, entry.note.box.centre[1]), entry.note.text, BRIGHT)
    for caption in layout.roster_numbers:
        canvas.text(caption.box.centre, caption.text, BRIGHT, "m")
    for counter in layout.roster:
        paint_counter(canvas, counter, colours[counter.unit.side])


def _paint_key_entry(canvas: Canvas, key_entry: KeyEntry, colours: SideColours) -> None:
    box = key_entry.caption.box
    at = box.left + SWATCH / 2 - 2, box.centre[1]
    hexagon = hexagon_about(at, 17)
    match key_entry.symbol:
        case "supply":
            paint_pip(canvas, key_entry.side, at, 5.5, colours[key_entry.side])
            for dot in hexagon:
                canvas.disc(dot, 3, colours[key_entry.side])
        case "hatching":
            paint_hatching(canvas, hexagon, 3)
            canvas.outline(hexagon, mix(MUTED, 0.5), 1.5)
        case "reach":
            canvas.polygon(hexagon, mix(GREY, TINT_IN_REACH))
            canvas.outline(hexagon, BRIGHT, 3)
        case "unsupplied":
            paint_unsupplied(canvas, Box.around(at, 20, 26), 24)
        case "fighters":
            paint_fighters(canvas, Box.around(at, 26, 24), Text("", 28))
        case "base":
            paint_base(canvas, at, 15, BRIGHT)
        case "battle":
            paint_battle(canvas, at, 17)
        case "ghost":
            outline = counter_outline(1, Box.around(at, 32, 22))
            canvas.dashes([*outline, outline[0]], BRIGHT, 2, dash=6, gap=4)
        case "points":
            paint_world(canvas, "minor", Box.around(at, 28, 28), Text("2", 21), MUTED)
        case world:
            paint_world(canvas, world, Box.around(at, 28, 28), Text("", 16), MUTED)
    canvas.text((box.right, at[1]), key_entry.caption.text, MUTED, "r")
