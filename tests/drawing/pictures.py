"""Small pictures to draw."""

import io

from PIL import Image

from bot.core.pictures import BattleMap, Sheet, Token
from bot.drawing import draw


def token(x=0, y=0, label="B1", side=0, kind="ship", **more):
    return Token(label=label, at=(x, y), side=side, kind=kind, **more)


def battle_map(*tokens, sides=("Blue", "Red"), **more):
    return BattleMap(title="Turn 1", sides=list(sides), tokens=list(tokens), alt="", **more)


def sheet(title="Anvil", rows=(), cards=()):
    return Sheet(title=title, subtitle="Cruiser", side=0, rows=list(rows), cards=list(cards), alt="")


def image_of(picture):
    return Image.open(io.BytesIO(draw(picture)))
