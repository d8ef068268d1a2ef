from io import BytesIO

from PIL import Image, ImageSequence

from bot.core.pictures import BattleMap, Token, Track
from bot.drawing.battle_map.layout import lay_out_map
from bot.drawing.replay import gif as replays
from bot.drawing.replay.camera import steady
from bot.drawing.replay.gif import CaptionedMap, replay
from bot.drawing.replay.motion import Move, with_wrecks


def battle_map(*places, tracks=()):
    tokens = [Token(label=f"B{n}", at=at, side=0, kind="ship", heading=0) for n, at in enumerate(places, 1)]
    return BattleMap(title="Drill", sides=["Blue", "Red"], tokens=tokens, tracks=list(tracks), alt="")


def test_the_view_holds_still_while_the_fight_changes_shape_and_thins():
    crowd = battle_map(*((x * 6, y * 6) for x in range(10) for y in range(6)))
    layouts = [
        lay_out_map(each) for each in steady([crowd, battle_map((0, 0), (50, 2)), battle_map((20, 0), (22, 30))])
    ]
    assert len({(layout.view, layout.zoom) for layout in layouts}) == 1
    assert [len(layout.pieces) for layout in layouts] == [60, 2, 2]


def test_the_view_follows_a_fight_that_drifts_far_away():
    layouts = [lay_out_map(each) for each in steady([battle_map((x, 0), (x + 10, 5)) for x in range(0, 400, 20)])]
    assert 1 < len({layout.view.centre for layout in layouts}) < 10
    assert len({layout.view.picture_height for layout in layouts}) == 1
    assert all(len(layout.pieces) == 2 and layout.view.scale > 10 for layout in layouts)


def test_a_unit_follows_its_wake_and_turns_the_short_way():
    [start], [end] = lay_out_map(battle_map((0, 0))).pieces, lay_out_map(battle_map((0, 0))).pieces
    end.token.heading = 300
    move = Move(start, end, [(0, 0), (30, 0), (30, 10)])
    assert [tuple(map(round, move.at(share))) for share in (0.5, 0.875)] == [(20, 0), (30, 5)]
    assert move.token(0.5).heading % 360 == 330


def test_a_ship_that_has_gone_leaves_a_burst():
    tokens = with_wrecks(battle_map((0, 0), (5, 5)), battle_map((0, 0))).tokens
    assert [(token.label, token.at) for token in tokens] == [("B1", (0, 0)), ("B2 lost", (5, 5))]


def flight(turns):
    wakes = [[Track(points=[(turn - 1, 0), (turn, 0)], side=0, style="wake")] for turn in range(turns + 1)]
    return [CaptionedMap(turn, f"Turn {turn}", battle_map((turn, 0), tracks=wake)) for turn, wake in enumerate(wakes)]


def times(gif):
    return [frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(BytesIO(gif)))]


def test_the_replay_loops_moves_between_maps_and_rests_on_the_last():
    gif = replay("Drill", flight(1))
    assert Image.open(BytesIO(gif)).info["loop"] == 0
    assert times(gif) == [replays.MAP_MS, *[replays.MOTION_MS] * replays.MOST_STEPS, replays.LAST_MAP_MS]


def test_a_long_replay_is_thinned_to_its_limits_and_keeps_its_ending(monkeypatch):
    monkeypatch.setattr(replays, "MOST_FRAMES", 6)
    whole = replay("Drill", flight(100))
    assert len(times(whole)) == 6
    monkeypatch.setattr(replays, "MOST_BYTES", len(whole) - 1)
    cut = replay("Drill", flight(100))
    assert (len(cut) < len(whole), times(cut)[-1]) == (True, replays.LAST_MAP_MS)
