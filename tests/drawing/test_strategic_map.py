import io
import math
import random
from itertools import combinations, product

import pytest
from PIL import Image, ImageChops

from bot.core.hexes import Hex
from bot.core.pictures import MapHex, MapUnit, Route, StrategicMap
from bot.drawing import draw
from bot.drawing.colours import TOO_ALIKE, side_colours
from bot.drawing.geometry import Box
from bot.drawing.strategic_map.hex_grid import neighbours
from bot.drawing.strategic_map.layout import lay_out_strategic_map
from bot.drawing.strategic_map.symbols import counter_outline

RACES = ["Klingon", "Kzinti", "Lyran", "Hydran", "Federation", "Romulan"]


def unit(label="K1", at=(2, 2), side=0, strength=24, kind="fleet", **more):
    return MapUnit(label=label, at=at, side=side, kind=kind, strength=strength, **more)


def strategic_map(**changes):
    plain = {"title": "Border War · Turn 3 · Coalition movement", "sides": RACES[:3], "alliances": [[0, 2], [1]]}
    plain |= {"notes": ["42 EP, 7 VP", "31 EP, 9 VP", "18 EP, 4 VP"], "size": (4, 4), "sectors": [], "stacks": []}
    return StrategicMap(**plain | changes, alt="")


def border_war():
    worlds = {
        (8, 10): ("capital", "Klinshai", 10),
        (6, 2): ("capital", "Kzintai", 10),
        (2, 8): ("capital", "Lyrantan", 8),
        (5, 9): ("major", "Kangor", 3),
        (9, 3): ("major", "Zamyan", 3),
        (3, 3): ("minor", "Pollux", 1),
        (7, 5): ("minor", "Sheboygan", 2),
        (10, 7): ("major", "Walkuria", 3),
        (1, 5): ("minor", "Far Stars Reach", 1),
        (5, 6): ("minor", "Tyr", 0),
    }
    sectors = []
    for at in product(range(1, 11), range(1, 12)):
        column, row = at
        owner = 1 if row < 5 or at == (7, 5) else None if row < 7 and column > 3 else 2 if column < 4 else 0
        supplies = [1] * (row < 6 and column > 3) + [0, 2] * (row > 4 + (column > 6) and at not in [(10, 7), (10, 6)])
        world, name, points = worlds.get(at, (None, "", 0))
        fields = {"world": world, "name": name, "points": points, "battle": at in [(7, 5), (4, 4)]}
        sectors.append(MapHex(at=at, owner=owner, supplies=supplies, **fields))
    stacks = [
        *(unit("SB", at, side, 36, "base") for side, at in enumerate([(8, 10), (6, 2), (2, 8)])),
        unit("BATS", (6, 7), 0, 12, "base"),
        unit("K1", (8, 10), 0, 48),
        unit("K2", (7, 5), 0, 62, fighters=6),
        unit("K3", (7, 5), 0, 20),
        unit("K4", (9, 6), 0, 31, fighters=12),
        unit("K4", (9, 3), 0, 31, ghost=True),
        unit("K12", (10, 7), 0, 104, fighters=6, supplied=False),
        unit("Z1", (7, 5), 1, 55, fighters=6),
        unit("Z2", (7, 5), 1, 14),
        unit("Z3", (2, 2), 1, 18, fighters=4, supplied=False),
        unit("Z4", (4, 4), 1, 27),
        unit("Z5", (6, 2), 1, 40),
        unit("Z6", (6, 2), 1, 9),
        unit("Z7", (8, 2), 1, 22),
        unit("L1", (4, 4), 2, 44, fighters=6),
        unit("L2", (4, 4), 2, 16),
        unit("L3", (3, 2), 2, 25, supplied=False),
        unit("L4", (2, 6), 2, 8),
    ]
    routes = [
        Route(places=[(7, 8), (7, 7), (7, 6), (7, 5)], side=0, style="wake"),
        Route(places=[(3, 7), (3, 6), (3, 5), (4, 4)], side=2, style="wake"),
        Route(places=[(9, 6), (9, 5), (10, 4), (10, 3), (9, 3)], side=0, style="ghost"),
        Route(places=[(8, 1), (8, 2)], side=1, style="wake"),
    ]
    reach = [map_hex.at for map_hex in sectors if Hex(2, 6).range_to(Hex(*map_hex.at)) <= 1]
    return strategic_map(size=(10, 11), sectors=sectors, stacks=stacks, routes=routes, reach=reach)


def melee(size, count, seed=0):
    """Six races, with worlds and units strewn anywhere."""
    dice = random.Random(seed)
    places = list(product(range(1, size[0] + 1), range(1, size[1] + 1)))
    sectors = []
    for at in places:
        owner = (at[0] - 1) * 3 // size[0] + 3 * (at[1] > size[1] / 2)
        sectors.append(MapHex(at=at, owner=owner, supplies=[owner] * (dice.random() < 0.97)))
    for map_hex in dice.sample(sectors, min(len(sectors), count // 3)):
        map_hex.world, map_hex.points = dice.choice(["capital", "major", "minor"]), dice.choice([0, 3, 12])
        map_hex.name = dice.choice(["", "Tyr", "Klinshai", "The Western Marches"])
    stacks = [
        unit(
            dice.choice(["K1", "Z12", "Home Fleet of the Empire"]),
            dice.choice(places),
            dice.randrange(6),
            dice.choice([6, 48, 240]),
            dice.choice(["fleet", "fleet", "base"]),
            fighters=dice.choice([0, 0, 6, 18]),
            supplied=dice.random() < 0.8,
            ghost=dice.random() < 0.1,
        )
        for _ in range(count)
    ]
    sides = {"sides": RACES, "alliances": [[0, 2, 5], [1, 3, 4]], "notes": ["142 EP, 17 VP"] * 6}
    return strategic_map(size=size, sectors=sectors, stacks=stacks, **sides)


MAPS = {
    "typical": border_war(),
    "crowded": melee((5, 4), 70),
    "busy": melee((10, 11), 160, seed=1),
    "largest": melee((40, 30), 150),
    "tall": melee((2, 30), 40),
    "one hex": melee((1, 1), 12),
    "empty": strategic_map(sides=[], alliances=[], notes=[]),
    "long names": strategic_map(title="War " * 80, sides=["Empire " * 30] * 3, notes=["much " * 50] * 3),
}


def labels(layout):
    captions = [caption for cell in layout.hexes for caption in (cell.number, cell.world, cell.name, cell.more)]
    captions += [caption for entry in layout.sides for caption in (entry.name, entry.note)]
    captions += [*layout.roster_numbers, *(entry.caption for entry in layout.key)]
    return [caption for caption in captions if caption]


def counters(layout):
    return [*(counter for cell in layout.hexes for counter in cell.counters), *layout.roster]


def overlap(a, b):
    return min(a.right, b.right) - max(a.left, b.left) > 0.01 and min(a.bottom, b.bottom) - max(a.top, b.top) > 0.01


def image_of(picture):
    return Image.open(io.BytesIO(draw(picture))).convert("RGB")


def test_1402_touches_the_six_hexes_that_it_does_on_a_printed_map():
    grid = lay_out_strategic_map(strategic_map(size=(16, 4))).grid
    touching = [(14, 1), (15, 2), (15, 3), (14, 3), (13, 3), (13, 2)]

    def shared_corners(place):
        return sum(math.dist(a, b) < 0.01 for a in grid.corners((14, 2)) for b in grid.corners(place))

    assert {place for place in grid.places if shared_corners(place) == 2} == set(touching)
    assert neighbours((14, 2)) == touching


def test_0101_is_top_left_and_even_columns_sit_half_a_hex_lower():
    grid = lay_out_strategic_map(strategic_map()).grid
    first, beside, below = grid.centre((1, 1)), grid.centre((2, 1)), grid.centre((1, 2))
    assert first == min(map(grid.centre, grid.places))
    assert first[1] < beside[1] == pytest.approx((first[1] + below[1]) / 2)


def test_a_border_closes_round_its_region_and_has_no_inner_sides():
    sides = lay_out_strategic_map(strategic_map()).grid.border({(2, 2), (2, 3), (3, 3)}, inset=11)
    assert len(sides) == 12
    assert all(any(math.dist(end, start) < 0.01 for start, _ in sides) for _, end in sides)


@pytest.mark.parametrize("name", MAPS)
def test_labels_keep_apart_and_inside_the_picture(name):
    layout = lay_out_strategic_map(MAPS[name])
    boxes = sorted(thing.box for thing in [*labels(layout), *counters(layout)])
    for index, box in enumerate(boxes):
        assert 0 <= box.left < box.right <= layout.width <= 2000
        assert 0 <= box.top < box.bottom <= layout.height
        assert not [other for other in boxes[index + 1 :] if other.left < box.right and overlap(box, other)]


@pytest.mark.parametrize("name", MAPS)
def test_words_fit_the_room_they_are_given(name):
    layout = lay_out_strategic_map(MAPS[name])
    for label in [*labels(layout), *(field for counter in counters(layout) for field in counter.fields)]:
        assert label.text.width <= label.box.width + 0.01


@pytest.mark.parametrize("name", MAPS)
def test_every_hex_has_its_whole_number(name):
    columns, rows = MAPS[name].size
    numbers = [cell.number.text.words for cell in lay_out_strategic_map(MAPS[name]).hexes]
    assert numbers == [f"{column * 100 + row:04}" for column in range(1, columns + 1) for row in range(1, rows + 1)]


@pytest.mark.parametrize("name", MAPS)
def test_every_unit_shows_its_figures_in_its_hex_or_in_the_roster(name):
    shown = {
        (id(counter.unit), field.role): field.text.words
        for counter in counters(lay_out_strategic_map(MAPS[name]))
        for field in counter.fields
    }
    for each in MAPS[name].stacks:
        assert shown[id(each), "strength"] == str(each.strength)
        assert shown.get((id(each), "fighters"), "0") == str(each.fighters)
        assert ((id(each), "unsupplied") in shown) != each.supplied


def test_a_crowd_does_not_hide_a_lone_enemy():
    crowd = [*(unit(f"K{n}") for n in range(11)), unit("Z1", side=1, strength=1)]
    layout = lay_out_strategic_map(strategic_map(stacks=crowd))
    (cell,) = (cell for cell in layout.hexes if cell.counters)
    assert "Z1" in [counter.unit.label for counter in cell.counters]
    assert len(cell.counters) + int(cell.more.text.words) == len(layout.roster) == 12


def test_an_owned_hex_is_cut_off_unless_its_own_alliance_supplies_it():
    supplies = {(1, 1): [0], (1, 2): [2], (1, 3): [1], (1, 4): []}
    sectors = [MapHex(at=at, owner=0, supplies=sides) for at, sides in supplies.items()]
    layout = lay_out_strategic_map(strategic_map(sectors=[*sectors, MapHex(at=(2, 2))]))
    assert layout.supply == {0: {(1, 1), (1, 2)}, 1: {(1, 3)}}
    assert layout.cut_off == [(1, 3), (1, 4)]


def test_six_races_differ_in_colour_and_in_shape():
    assert all(math.dist(*pair) >= TOO_ALIKE for pair in combinations(side_colours(RACES), 2))
    assert len({tuple(counter_outline(side, Box(0, 0, 90, 26))) for side in range(6)}) == 6


FEATURES = {
    "owner": {"sectors": [MapHex(at=(2, 2), owner=0)]},
    "supply": {"sectors": [MapHex(at=(2, 2), supplies=[0])]},
    "enemy supply": {"sectors": [MapHex(at=(2, 2), supplies=[1])]},
    "supplied owner": {"sectors": [MapHex(at=(2, 2), owner=0, supplies=[0])]},
    "battle": {"sectors": [MapHex(at=(2, 2), battle=True)]},
    **{world: {"sectors": [MapHex(at=(2, 2), world=world)]} for world in ("capital", "major", "minor")},
    "fleet": {"stacks": [unit()]},
    "base": {"stacks": [unit(kind="base")]},
    "ghost": {"stacks": [unit(ghost=True)]},
    "fighters": {"stacks": [unit(fighters=6)]},
    "unsupplied": {"stacks": [unit(supplied=False)]},
    "wake": {"routes": [Route(places=[(2, 2), (2, 1)], side=0, style="wake")]},
    "plan": {"routes": [Route(places=[(2, 2), (2, 1)], side=0, style="ghost")]},
    "reach": {"reach": [(2, 2)]},
    "nothing": {},
}


def test_each_feature_looks_unlike_every_other():
    hex_0202 = lay_out_strategic_map(strategic_map()).grid.within((2, 2), Box(-63, -55, 63, 55))
    looks = {name: image_of(strategic_map(**feature)).crop(hex_0202) for name, feature in FEATURES.items()}
    for first, second in combinations(looks, 2):
        change = ImageChops.difference(looks[first], looks[second]).convert("L")
        assert sum(change.histogram()[25:]) > 150, (first, second)


def test_what_is_off_the_map_or_goes_nowhere_is_left_out():
    routes = [Route(places=places, side=0, style="ghost") for places in ([], [(1, 1)], [(1, 1)] * 2, [(1, 1), (9, 9)])]
    stray = strategic_map(routes=routes, stacks=[unit(at=(0, 7))], sectors=[MapHex(at=(5, 1), owner=0)])
    assert draw(stray) == draw(strategic_map())


@pytest.mark.parametrize("name", ["typical", "crowded", "one hex", "empty"])
def test_the_picture_is_a_small_palette_png(name):
    png = draw(MAPS[name])
    image = Image.open(io.BytesIO(png))
    assert (image.format, image.mode, image.width) == ("PNG", "P", 1000)
    assert len(png) < 200_000


def test_supply_is_pipped_only_outside_the_alliances_own_territory():
    owners = {(1, 1): 0, (1, 2): 2, (1, 3): 1, (1, 4): None}
    layout = lay_out_strategic_map(
        strategic_map(sectors=[MapHex(at=at, owner=owner, supplies=[0]) for at, owner in owners.items()])
    )
    assert layout.abroad == {0: {(1, 3), (1, 4)}, 1: set()}
