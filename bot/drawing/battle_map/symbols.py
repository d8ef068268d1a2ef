"""Paints each kind of token on a battle map."""

from bot.core.pictures import Point, Token
from bot.drawing.canvas import Canvas
from bot.drawing.colours import SPACE, Colour, mix
from bot.drawing.geometry import placed, polar
from bot.drawing.shapes import BADGES, BURST, FIGHTER, FLIGHT, HULLS

EXHAUST_COLOURS: dict[str, Colour] = {"orange": (255, 170, 40), "red": (255, 40, 40)}
EXHAUST_LENGTHS = {"orange": 1.9, "red": 2.7}  # lengths differ too, for those who cannot tell the colours apart


def paint_token(canvas: Canvas, token: Token, at: Point, radius: float, colour: Colour) -> None:
    badge = BADGES[token.side % len(BADGES)]
    if token.kind == "marker":
        outline = placed(BURST, at, radius * 1.2)
    elif token.kind == "squadron":
        outline = placed(badge, at, radius)
    elif token.heading is None:  # a base or a fleet: a hull would claim a heading that it doesn't have
        outline = placed(badge, at, radius * 0.85)
    else:
        outline = placed(HULLS[token.side % len(HULLS)], at, radius, token.heading)

    if token.kind != "ship" and token.heading is not None:
        canvas.polygon(placed(FIGHTER, polar(at, token.heading, radius * 1.3), radius * 0.4, token.heading), colour)
    if token.ghost:
        canvas.outline(outline, mix(colour, 0.85), 2.5)
        return
    if token.exhaust:
        plume = ((-0.36, 0.6), (0.36, 0.6), (0, EXHAUST_LENGTHS[token.exhaust]))
        canvas.polygon(placed(plume, at, radius, token.heading or 0), EXHAUST_COLOURS[token.exhaust])
    canvas.outline(outline, SPACE, 3.5)  # sets it off from the lines beneath
    if token.hit:
        canvas.outline(placed(BURST, at, radius * 1.6), EXHAUST_COLOURS["orange"], 2.5)
    canvas.polygon(outline, colour)

    if token.kind == "marker":
        canvas.polygon(placed(badge, at, radius * 0.34), SPACE)
    elif token.kind == "squadron":
        for fighter in placed(FLIGHT, at, radius, token.heading or 0):
            canvas.polygon(placed(FIGHTER, fighter, radius * 0.3, token.heading or 0), SPACE)
    elif token.heading is None:
        canvas.outline(placed(badge, at, radius * 0.5), SPACE, 3)
    else:
        # Shading the starboard half draws the keel, which shows the heading exactly.
        starboard = [point for point in HULLS[token.side % len(HULLS)] if point[0] >= 0]
        canvas.polygon(placed(starboard, at, radius, token.heading), mix(colour, 0.74))
