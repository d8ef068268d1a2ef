"""Paints a strategic map, from the back to the front."""

from collections import defaultdict

from bot.core.pictures import Point, Route, StrategicMap
from bot.drawing.battle_map.header import TITLE_HEIGHT
from bot.drawing.battle_map.painter import ARROWHEAD
from bot.drawing.canvas import Canvas
from bot.drawing.colours import BRIGHT, GREY, MUTED, ORANGE, SPACE, mix, side_colours
from bot.drawing.geometry import MARGIN, Box, bearing, placed, towards
from bot.drawing.strategic_map.hex_grid import RADIUS, SPAN, Grid, hexagon_about
from bot.drawing.strategic_map.hex_layout import HexLayout
from bot.drawing.strategic_map.layout import SWATCH, Legend, TheatreLayout, lay_out_theatre
from bot.drawing.strategic_map.symbols import (
    ALARM,
    EMBERS,
    counter_outline,
    paint_base,
    paint_battle,
    paint_counter,
    paint_cut,
    paint_fighters,
    paint_world,
)
from bot.drawing.strategic_map.territory import (
    TINT_IN_REACH,
    Inks,
    paint_hatching,
    paint_pip,
    paint_supply,
    paint_territory,
    tint,
)
from bot.drawing.text import Text

SWERVE = (48, 88), (32, 44)  # round the number below, from the last hex's centre


def paint_theatre(theatre: StrategicMap) -> bytes:
    layout = lay_out_theatre(theatre)
    grid = layout.grid
    ink: Inks = defaultdict(lambda: GREY, enumerate(side_colours(theatre.sides)))

    canvas = Canvas(layout.height, layout.width)
    paint_territory(canvas, layout, ink)
    paint_supply(canvas, layout, ink)
    for cell in layout.hexes:
        if cell.sector.battle:
            paint_battle(canvas, grid.centre(cell.sector.at), RADIUS * grid.zoom)
    _paint_routes(canvas, theatre.routes, grid, ink)
    for cell in layout.hexes:
        _paint_contents(canvas, cell, layout, ink)
    _paint_surround(canvas, layout, ink)
    for legend in layout.key:
        _paint_legend(canvas, legend, ink)
    return canvas.png([*ink.values(), ALARM, ORANGE])


def _paint_routes(canvas: Canvas, routes: list[Route], grid: Grid, ink: Inks) -> None:
    courses = [(route, points) for route in routes if (points := _course(route, grid))]
    for route, points in courses:
        shaft = [*points[:-1], towards(points[-1], points[-2], 14 * grid.zoom)]
        if route.style == "ghost":
            canvas.dashes(shaft, ink[route.side], 6 * grid.zoom, 18 * grid.zoom, 8 * grid.zoom)
        else:
            canvas.line(shaft, mix(ink[route.side], 0.55), 6 * grid.zoom)
            canvas.disc(shaft[0], 8 * grid.zoom, mix(ink[route.side], 0.55))
    for route, points in courses:
        head = placed(ARROWHEAD, points[-1], 28 * grid.zoom, bearing(*points[-2:]))
        canvas.outline(head, SPACE, 3)
        canvas.polygon(head, mix(ink[route.side], 1 if route.style == "ghost" else 0.7))


def _course(route: Route, grid: Grid) -> list[Point]:
    """It stops just inside the last hex, where no counter hides its head."""
    points = [grid.centre(place) for place in route.places if grid.holds(place)]
    points = [point for point, before in zip(points, [None, *points], strict=False) if point != before]
    if len(points) < 2:
        return []
    if bearing(*points[-2:]) == 0:  # from straight below, the head would lie under a hex's number
        return [*points[:-1], *placed(SWERVE, points[-1], grid.zoom)]
    return [*points[:-1], towards(points[-1], points[-2], (SPAN / 2 - 4) * grid.zoom)]


def _paint_contents(canvas: Canvas, cell: HexLayout, layout: TheatreLayout, ink: Inks) -> None:
    colour = ink[cell.sector.owner]
    lit = cell.sector.battle or cell.sector.at in layout.reach
    ground = EMBERS if cell.sector.battle else tint(cell.sector, layout, ink)
    canvas.box(cell.number.box, ground)  # no bead, stripe or route runs through the digits
    canvas.text(cell.number.box.centre, cell.number.text, BRIGHT if lit else MUTED, "m")
    if cell.world:
        paint_world(canvas, cell.sector.world, cell.world.box, cell.world.text, colour)
    for caption in filter(None, (cell.name, cell.more)):
        plate = Box.around(caption.box.centre, caption.text.width + 4, caption.text.size * 1.05)
        canvas.box(plate, SPACE, corner=4)
        canvas.text(plate.centre, caption.text, BRIGHT, "m")
    for counter in cell.counters:
        paint_counter(canvas, counter, ink[counter.stack.side])


def _paint_surround(canvas: Canvas, layout: TheatreLayout, ink: Inks) -> None:
    canvas.text((MARGIN, TITLE_HEIGHT / 2), layout.title, BRIGHT)
    for entry in layout.sides:
        left, y = entry.name.box.left, entry.name.box.centre[1]
        canvas.polygon(counter_outline(entry.side, Box(left, y - 11, left + SWATCH - 8, y + 11)), ink[entry.side])
        canvas.text((left + SWATCH, y), entry.name.text, ink[entry.side])
        canvas.text((left + SWATCH, entry.note.box.centre[1]), entry.note.text, BRIGHT)
    for caption in layout.roster_numbers:
        canvas.text(caption.box.centre, caption.text, BRIGHT, "m")
    for counter in layout.roster:
        paint_counter(canvas, counter, ink[counter.stack.side])


def _paint_legend(canvas: Canvas, legend: Legend, ink: Inks) -> None:
    box = legend.caption.box
    at = box.left + SWATCH / 2 - 2, box.centre[1]
    hexagon = hexagon_about(at, 17)
    match legend.symbol:
        case "supply":
            paint_pip(canvas, legend.side, at, 5.5, ink[legend.side])
            for bead in hexagon:
                canvas.disc(bead, 3, ink[legend.side])
        case "hatching":
            paint_hatching(canvas, hexagon, 3)
            canvas.outline(hexagon, mix(MUTED, 0.5), 1.5)
        case "reach":
            canvas.polygon(hexagon, mix(GREY, TINT_IN_REACH))
            canvas.outline(hexagon, BRIGHT, 3)
        case "cut":
            paint_cut(canvas, Box.around(at, 20, 26), 24)
        case "fighters":
            paint_fighters(canvas, Box.around(at, 26, 24), Text("", 28))
        case "base":
            paint_base(canvas, at, 15, BRIGHT)
        case "battle":
            paint_battle(canvas, at, 17)
        case "ghost":
            canvas.dashes([*(edge := counter_outline(1, Box.around(at, 32, 22))), edge[0]], BRIGHT, 2, 6, 4)
        case "points":
            paint_world(canvas, "minor", Box.around(at, 28, 28), Text("2", 21), MUTED)
        case world:
            paint_world(canvas, world, Box.around(at, 28, 28), Text("", 16), MUTED)
    canvas.text((box.right, at[1]), legend.caption.text, MUTED, "r")
