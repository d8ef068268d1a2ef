"""A game's maps as an animated GIF."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO
from typing import TypeVar

from PIL import Image, ImageDraw

from bot.core.pictures import BattleMap, Map
from bot.drawing import draw
from bot.drawing.colours import BRIGHT, FRAME, MUTED, mix
from bot.drawing.replay.camera import steady
from bot.drawing.replay.motion import under_way, with_wrecks
from bot.drawing.text import font

WIDTH, STRIP = 720, 52  # of the film, and the height of its caption and progress bar
MOST_CELS, MOST_BYTES = 110, 6_000_000
EFFORT, EMPTY_MAP = 4500, 20  # the most tokens to draw in all, and what a map costs before it has any
FEWEST_STEPS, MOST_STEPS = 2, 5  # between one turn's map and the next
MOVING, HELD, LAST = 100, 1100, 3500  # milliseconds
Item = TypeVar("Item")


@dataclass(frozen=True)
class CaptionedMap:
    turn: int
    caption: str
    map: Map


@dataclass(frozen=True)
class Cel:
    turn: int
    caption: str
    png: bytes
    time: float


def replay(title: str, stills: Sequence[CaptionedMap]) -> bytes:
    """A long or crowded game loses the motion between its maps first, then all but one map a turn, then some turns."""
    stills = _staged(title, stills)
    crowd = max(len(each.map.tokens) if isinstance(each.map, BattleMap) else 0 for each in stills)
    affordable = max(2, min(MOST_CELS, EFFORT // (EMPTY_MAP + crowd)))
    if len(stills) > affordable:
        stills = _thinned(list({each.turn: each for each in stills}.values()), affordable)
        steps = 0
    else:
        steps = min(MOST_STEPS, (affordable - len(stills)) // max(1, stills[-1].turn))
    film = list(_shot(stills, steps))
    while len(gif := _gif(film)) > MOST_BYTES and len(film) > 2:
        film = _thinned(film, max(2, int(0.9 * len(film) * MOST_BYTES / len(gif))))
    return gif


def _staged(title: str, stills: Sequence[CaptionedMap]) -> list[CaptionedMap]:
    """One title for all, since its length can move the key and the map beneath it."""
    maps: Sequence[Map] = [each.map.model_copy(update={"title": title}) for each in stills]
    if scenes := [each for each in maps if isinstance(each, BattleMap)]:
        for place in range(1, len(stills)):
            if stills[place].turn == stills[place - 1].turn:
                scenes[place] = with_wrecks(scenes[place - 1], scenes[place])
        maps = steady(scenes)
    return [replace(still, map=each) for still, each in zip(stills, maps, strict=True)]


def _shot(stills: Sequence[CaptionedMap], steps: int) -> Iterator[Cel]:
    held = HELD * min(1, max(0.4, 30 / len(stills)))  # a long game is shown faster
    for before, still in zip([stills[0], *stills], stills, strict=False):
        moves = still.turn != before.turn and steps >= FEWEST_STEPS
        if moves and isinstance(before.map, BattleMap) and isinstance(still.map, BattleMap):
            for png in under_way(before.map, still.map, steps):
                yield Cel(still.turn, f"Turn {still.turn}", png, MOVING)
        yield Cel(still.turn, still.caption, draw(still.map), LAST if still is stills[-1] else round(held, -1))


def _thinned(items: Sequence[Item], most: int) -> list[Item]:
    """Evenly, keeping the first and the last."""
    if len(items) <= most:
        return list(items)
    return [items[place * (len(items) - 1) // (most - 1)] for place in range(most)]


def _gif(film: Sequence[Cel]) -> bytes:
    sizes = (Image.open(BytesIO(cel.png)).size for cel in film)
    height = max(math.ceil(up * WIDTH / across) for across, up in sizes)
    palette, last_turn = _palette(film), max(1, film[-1].turn)

    def picture(cel: Cel) -> Image.Image:
        image, page = Image.open(BytesIO(cel.png)).convert("RGB"), Image.new("RGB", (WIDTH, height + STRIP), FRAME)
        page.paste(image.resize((WIDTH, image.height * WIDTH // image.width), Image.Resampling.HAMMING))
        pen, middle = ImageDraw.Draw(page), height + STRIP // 2 - 4
        pen.text((16, middle), cel.caption, BRIGHT, font(13), anchor="lm")
        for share, ink in ((1, mix(MUTED, 0.25)), (cel.turn / last_turn, BRIGHT)):
            pen.rounded_rectangle((280, middle - 4, 288 + (WIDTH - 304) * share, middle + 4), 4, ink)
        return page.quantize(palette=palette, dither=Image.Dither.NONE)

    pictures, times, file = map(picture, film), [cel.time for cel in film], BytesIO()
    next(pictures).save(file, "GIF", save_all=True, append_images=pictures, duration=times, loop=0, optimize=False)
    return file.getvalue()


def _palette(film: Sequence[Cel]) -> Image.Image:
    """One for the whole film, so that nothing shimmers and each picture need hold only what has changed."""
    inks = b"".join(dict.fromkeys(bytes(Image.open(BytesIO(cel.png)).getpalette() or ()) for cel in film))
    return Image.frombytes("RGB", (len(inks) // 3, 1), inks).quantize(256)
