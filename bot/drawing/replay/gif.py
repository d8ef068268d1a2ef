"""A game's maps as an animated GIF."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from io import BytesIO

from PIL import Image, ImageDraw

from bot.core.pictures import BattleMap, Map
from bot.drawing import draw, png
from bot.drawing.colours import BRIGHT, FRAME, MUTED, mix
from bot.drawing.replay.camera import steady
from bot.drawing.replay.motion import frames_between, with_wrecks
from bot.drawing.text import font

WIDTH = 720
FOOTER_HEIGHT = 52  # holds the caption and the progress bar
MOST_FRAMES = 110
MOST_BYTES = 6_000_000
MOST_TOKENS = 4500  # drawn in all the frames together, which bounds the time taken
EMPTY_MAP_COST = 20  # in tokens
FEWEST_STEPS, MOST_STEPS = 2, 5  # frames of motion between one turn's map and the next
MOTION_MS, MAP_MS, LAST_MAP_MS = 100, 1100, 3500  # how long each kind of frame is shown


@dataclass(frozen=True)
class CaptionedMap:
    turn: int
    caption: str
    map: Map


@dataclass(frozen=True)
class _Frame:
    turn: int
    caption: str
    png: bytes
    milliseconds: float


def replay(title: str, maps: Sequence[CaptionedMap]) -> bytes:
    """The maps as a looping GIF, within limits of size and drawing time.

    A long or crowded game loses the motion between its maps first, then all but one map a turn, then some turns.
    """
    maps = _prepared(title, maps)
    tokens = max(len(each.map.tokens) if isinstance(each.map, BattleMap) else 0 for each in maps)
    most_frames = max(2, min(MOST_FRAMES, MOST_TOKENS // (EMPTY_MAP_COST + tokens)))
    if len(maps) > most_frames:
        last_of_each_turn = {each.turn: each for each in maps}
        maps = _thinned(list(last_of_each_turn.values()), most_frames)
        steps = 0
    else:
        steps = min(MOST_STEPS, (most_frames - len(maps)) // max(1, maps[-1].turn))
    frames = list(_frames(maps, steps))
    gif = _gif(frames)
    while len(gif) > MOST_BYTES and len(frames) > 2:
        frames = _thinned(frames, max(2, int(0.9 * len(frames) * MOST_BYTES / len(gif))))
        gif = _gif(frames)
    return gif


def _prepared(title: str, captioned: Sequence[CaptionedMap]) -> list[CaptionedMap]:
    """The maps with wrecks marked, a steady view, and one title, since a title's length can move the map beneath it."""
    maps: Sequence[Map] = [each.map.model_copy(update={"title": title}) for each in captioned]
    if battle_maps := [each for each in maps if isinstance(each, BattleMap)]:
        for index in range(1, len(captioned)):
            if captioned[index].turn == captioned[index - 1].turn:
                battle_maps[index] = with_wrecks(battle_maps[index - 1], battle_maps[index])
        maps = steady(battle_maps)
    return [replace(each, map=prepared) for each, prepared in zip(captioned, maps, strict=True)]


def _frames(maps: Sequence[CaptionedMap], steps: int) -> Iterator[_Frame]:
    """Draw each map, with `steps` frames of motion before each new turn."""
    map_ms = round(MAP_MS * min(1, max(0.4, 30 / len(maps))), -1)  # a long game is shown faster
    previous = maps[0]
    for current in maps:
        has_motion = current.turn != previous.turn and steps >= FEWEST_STEPS
        if has_motion and isinstance(previous.map, BattleMap) and isinstance(current.map, BattleMap):
            for image in frames_between(previous.map, current.map, steps):
                yield _Frame(current.turn, f"Turn {current.turn}", png(image), MOTION_MS)
        yield _Frame(current.turn, current.caption, draw(current.map), LAST_MAP_MS if current is maps[-1] else map_ms)
        previous = current


def _thinned[Item](items: Sequence[Item], most: int) -> list[Item]:
    """At most `most` of the items, evenly spaced, with the first and the last among them."""
    if len(items) <= most:
        return list(items)
    return [items[place * (len(items) - 1) // (most - 1)] for place in range(most)]


def _gif(frames: Sequence[_Frame]) -> bytes:
    sizes = (Image.open(BytesIO(frame.png)).size for frame in frames)
    height = max(math.ceil(up * WIDTH / across) for across, up in sizes)
    palette = _palette(frames)
    last_turn = max(1, frames[-1].turn)
    images = (
        _with_footer(frame, height, frame.turn / last_turn).quantize(palette=palette, dither=Image.Dither.NONE)
        for frame in frames
    )
    durations = [frame.milliseconds for frame in frames]
    file = BytesIO()
    next(images).save(file, "GIF", save_all=True, append_images=images, duration=durations, loop=0, optimize=False)
    return file.getvalue()


def _with_footer(frame: _Frame, map_height: int, progress: float) -> Image.Image:
    """The frame's map at the GIF's width, above its caption and a progress bar."""
    map_image = Image.open(BytesIO(frame.png)).convert("RGB")
    image = Image.new("RGB", (WIDTH, map_height + FOOTER_HEIGHT), FRAME)
    image.paste(map_image.resize((WIDTH, map_image.height * WIDTH // map_image.width), Image.Resampling.HAMMING))
    pen = ImageDraw.Draw(image)
    middle = map_height + FOOTER_HEIGHT // 2 - 4
    pen.text((16, middle), frame.caption, BRIGHT, font(13), anchor="lm")
    for share, colour in ((1, mix(MUTED, 0.25)), (progress, BRIGHT)):
        pen.rounded_rectangle((280, middle - 4, 288 + (WIDTH - 304) * share, middle + 4), 4, colour)
    return image


def _palette(frames: Sequence[_Frame]) -> Image.Image:
    """One palette for all the frames, so that nothing shimmers and each need hold only what has changed."""
    palettes = (bytes(Image.open(BytesIO(frame.png)).getpalette() or ()) for frame in frames)
    colours = b"".join(dict.fromkeys(palettes))
    return Image.frombytes("RGB", (len(colours) // 3, 1), colours).quantize(256)
