"""Suggestions are made as a wait opens. An edit has those that depend on it made again, and leaves the rest."""

from dataclasses import replace

import pytest

from bot.core import stored
from bot.referee import scenarios
from bot.referee.drafting import doctrine
from bot.referee.drafting.panel import panel
from bot.referee.drafting.stage_drafts import stage_drafts_of
from bot.referee.match_info import MatchInfo
from bot.referee.play import player_actions
from tests.fuzz.tables import begin, sit
from tests.referee.contract import read_panel

FLOTILLA = b"""
game = "fullthrust"
name = "Flotilla"
[designs.gunship]
mass = 100
hull = 30
thrust = 4
systems = ["2 fcs", "12 beam2 all"]
[designs.frigate]
mass = 30
hull = 9
thrust = 6
systems = ["fcs", "2 beam2 all"]
[designs.barge]
mass = 10
hull = 1
thrust = 2
systems = []
[[sides]]
name = "Blue"
ships = [
    { tag = "B1", design = "gunship", at = [30, 24], course = 3, velocity = %(velocity)d },
    { tag = "B2", design = "frigate", at = [29, 24], course = 3, velocity = %(velocity)d },
]
[[sides]]
name = "Red"
ships = [
    { tag = "R1", design = "barge", at = [%(east)d, 24], course = 9, velocity = 0 },
    { tag = "R2", design = "barge", at = [%(east)d, 27], course = 9, velocity = 0 },
]
"""


def after(match, action, *arguments):
    action(context := sit(match), *arguments)
    context.match.settle()
    return context.match


def first_player(match):
    return match.awaited[0].user


def send(match, text, command="orders"):
    return after(match, player_actions.send, first_player(match), text, command)


def suggested(match, stage):
    return {text.split()[0]: text for text in read_panel(match, first_player(match)).texts(stage, "▫️")}


def reloaded(match):
    """As it would come from the database, with nothing worked out."""
    state = stored.load(match.game.state_type, match.state.model_dump_json())
    return replace(match, info=stored.load(MatchInfo, match.info.model_dump_json()), state=state)


@pytest.fixture
def units_asked_about(monkeypatch):
    """Watch a match's doctrine, and give the list of each stage and unit that it is asked about from then on."""

    def watch(match):
        asked, pilot = [], match.game.pilots["doctrine"]

        def watched(question):
            asked.extend((question.stage, unit) for unit in question.units)
            return pilot(question)

        monkeypatch.setitem(match.game.pilots, "doctrine", watched)
        return asked

    return watch


@pytest.mark.parametrize("pace", ["standard", "express"])
@pytest.mark.parametrize("scenario", ["carrier-strike", "patrol", "narrow-front"])
def test_a_game_that_is_not_in_memory_shows_its_panel_without_suggesting_again(scenario, pace, units_asked_about):
    match = begin(scenarios.read_bundled(scenario), pace)
    user, asked = first_player(match), units_asked_about(match)
    assert "▫️ `" in panel(reloaded(match), user).text
    assert not asked


def test_an_order_has_no_other_craft_suggested_again_unless_the_game_says_so(units_asked_about, monkeypatch):
    match = begin(scenarios.read_bundled("patrol"), "standard")
    monkeypatch.setattr(match.game.orders, "dependants", lambda *_: [])
    asked = units_asked_about(match)
    match = send(reloaded(match), "B1 throttle low")
    panel(match, first_player(match))
    assert {unit for _, unit in asked} == {"B1"}


def test_an_escort_follows_its_leaders_new_move_and_goes_back_when_that_is_cleared():
    match = begin(FLOTILLA % {b"velocity": 16, b"east": 70}, "standard")
    to_port, to_starboard = send(match, "B1 P2"), send(match, "B1 S2")
    assert suggested(to_port, "orders")["B2"].startswith("B2 P")
    assert suggested(to_starboard, "orders")["B2"].startswith("B2 S")
    assert suggested(send(to_port, "B1 clear"), "orders") == suggested(match, "orders")


@pytest.mark.parametrize(("doomed", "other"), [("R1", "R2"), ("R2", "R1")])
def test_fire_is_not_piled_on_a_ship_that_a_written_line_will_destroy(doomed, other):
    match = begin(FLOTILLA % {b"velocity": 0, b"east": 34}, "standard")
    for seat in match.awaited:
        match = after(match, player_actions.send, seat.user, "all hold", "orders")
        match = after(match, player_actions.ready, seat.user)
    match = send(match, f"B1 fire {doomed}", "activate")
    assert suggested(match, "activation")["B2"].startswith(f"B2 fire {other}")


def test_suggested_spending_gives_way_to_a_written_line_and_comes_back_when_that_is_cleared():
    match = begin(scenarios.read_bundled("border-war"), "standard")
    before = suggested(match, "production")
    spent = send(match, "K build 2xFRD")
    assert "K" not in suggested(spent, "production")
    assert "⚠️" not in panel(spent, first_player(spent)).text
    assert suggested(send(spent, "K clear"), "production") == before


def test_a_suggestion_that_is_made_again_keeps_its_place():
    match = begin(scenarios.read_bundled("carrier-strike"), "standard")
    edited = send(send(send(match, "B1 S1"), "B1 clear"), "B3 +1")
    assert list(suggested(edited, "orders")) == [tag for tag in suggested(match, "orders") if tag != "B3"]


def lines_to_run(match, stage):
    [draft] = [each for each in stage_drafts_of(match, first_player(match)) if each.stage.name == stage]
    return [line.text for line in draft.lines]


@pytest.mark.parametrize(
    ("scenario", "stage"), [("carrier-strike", "orders"), ("patrol", "throttle"), ("border-war", "movement")]
)
def test_writing_and_clearing_each_line_leaves_the_draft_to_run_in_the_same_order(scenario, stage):
    match = begin(scenarios.read_bundled(scenario), "standard")
    before = lines_to_run(match, stage)
    assert len(before) > 1
    for line in before:
        match = send(send(match, f"{stage}: {line}"), f"{stage}: {line.split()[0]} clear")
        now = lines_to_run(match, stage)
        assert [text.split()[0] for text in now] == [text.split()[0] for text in before]
        assert lines_to_run(reloaded(match), stage) == now


def test_a_change_of_doctrine_has_everything_suggested_again():
    match = begin(scenarios.read_bundled("patrol"), "express")
    match = after(match, doctrine.set_doctrine, first_player(match), "flying", "evade", None)
    moves = [text for _, text in read_panel(match, first_player(match)).lines["move"]]
    assert {text.split()[1] for text in moves} == {"evade"}
