import math

import pytest

from bot.core.hexes import FACINGS, Hex
from bot.core.viewers import PUBLIC
from bot.drawing.battle_map.layout import lay_out_map
from bot.drawing.geometry import polar
from tests.games.starfighter.dogfight import GAME, Dogfight, craft


def public(fight):
    return GAME.display.scene(GAME.view(fight.table, PUBLIC))


@pytest.mark.rule("SF-2", "SF-4")
def test_the_map_shows_facing_initiative_and_exhaust():
    fight = Dogfight(craft("B1", 1, 1, star=True), craft("B2", 3, 1, "NE"), craft("R1", 5, 9, "S"))
    tokens = public(fight.close("B1 low", "B2 high", "R1 ab")).tokens
    assert [(token.label, token.heading, token.exhaust) for token in tokens] == [
        ("★B1 [1]", 0, None),
        ("B2 [2]", 60, "orange"),
        ("R1 [3]", 180, "red"),
    ]


def test_the_map_shows_shots_hits_and_explosions_until_the_next_move():
    dice = {"fire B1": "6 1", "damage B1": "6", "fire R1": "6 1", "damage R1": "1"}
    fight = Dogfight(craft("B1", 5, 5), craft("R1", 5, 8, "S"), craft("R2", 9, 9), dice=dice)
    scene = public(fight.shoot("B1 fire R1", "R1 fire B1").until("move"))
    assert [token.label for token in scene.tokens if token.hit] == ["B1 [1]", "R1 lost"]
    assert [track.style for track in scene.tracks] == ["attack", "attack"]
    assert not any(token.hit for token in public(fight.close()).tokens)


def test_a_preview_closes_in_on_every_end_hex_of_the_craft_in_hand():
    fight = Dogfight(craft("B1", 5, 1), craft("R1", 9, 24, "S")).until("initiative").close().close("B1 low")
    scene = GAME.display.scene(fight.view, [fight.order("B1 F L")], "B1")
    ends = {token.label: (token.at, token.heading) for token in scene.tokens if token.ghost}
    assert ends == {"FFF": (Hex(5, 8).point, 0), "FL": (Hex(5, 6).point, 300), "FR": (Hex(5, 6).point, 60)}
    assert [track.style for track in scene.tracks] == ["ghost"]
    assert {label.text.words for label in lay_out_map(scene).labels} == {"B1 [1]", *ends}


@pytest.mark.parametrize("facing", FACINGS)
def test_no_label_covers_an_exhaust_plume(facing):
    layout = lay_out_map(public(Dogfight(craft("B1", 5, 5, facing), craft("R1", 12, 20)).close("B1 ab", "R1 ab")))
    for piece in layout.pieces:
        flame = polar(piece.at, piece.token.heading + 180, 2 * piece.radius)
        assert all(math.dist(label.box.nearest(flame), flame) > 0 for label in layout.labels)


def test_only_the_board_has_coordinates_and_the_key_has_no_squadron():
    layout = lay_out_map(public(Dogfight(craft("B1", 1, 1), craft("R1", 4, 5), board=(4, 5))))
    assert (list(layout.view.columns(1)), list(layout.view.rows(1))) == ([1, 2, 3, 4], [1, 2, 3, 4, 5])
    assert not layout.header.squadrons


def test_the_sheet_says_what_the_damage_does():
    fight = Dogfight(craft("B1", 5, 5), craft("R1", 5, 8), dice={"fire B1": "6 6", "damage B1": "5 3"})
    _, sheet = GAME.display.describe(fight.shoot("B1 fire R1").view, "R1")
    assert [(row.lost, row.note) for row in sheet.rows] == [(2, "+2 to be hit"), (0, ""), (1, "−1 MP")]


def test_a_preview_draws_the_path_that_an_intention_would_fly():
    fight = Dogfight(craft("B1", 5, 1), craft("R1", 9, 24, "S")).until("initiative").close().close("B1 low")
    [track] = GAME.display.scene(fight.view, [fight.order("B1 chase R1")], "B1").tracks
    assert track.points == [at.point for at in fight.close("B1 chase R1").table.craft["B1"].wake]
