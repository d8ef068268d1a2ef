"""Whatever is typed is understood or refused. AIRBOSS_FUZZ=100 tries a hundred times as much."""

import re
from pathlib import Path

import pytest

from bot.games import GAMES
from bot.games.campaign.counters import read_counter
from bot.games.campaign.rules.forces import best_compots
from bot.games.campaign.ship_lists import comma_separated, read_list
from bot.referee import fleets, scenarios
from bot.referee.drafting import completions, panel
from bot.referee.gm_tools import edits
from bot.referee.offline import OfflineGame, by_turn
from bot.referee.play import flow, house_rolls, player_actions
from bot.referee.posts import board
from bot.referee.reference import lookup
from tests.fuzz.mutations import EFFORT, Tally, spoil_text
from tests.fuzz.tables import BATTLES, GM, lines_open_to, sit, waits

DOCS = "\n".join(page.read_text(encoding="utf-8") for page in sorted((Path(__file__).parents[2] / "docs").glob("*.md")))
DOCUMENTED = re.findall(r"`([A-Z]{1,2}\d? [^`\n]*)`", DOCS)


@pytest.mark.parametrize("name", BATTLES)
def test_order_lines(rng, name):
    tally = Tally()
    for match in waits(BATTLES[name], min(3 * EFFORT, 30)):
        seat = rng.choice(match.awaited)
        tags = {unit.tag for unit in match.game.display.units(match.public_view())}
        lines = lines_open_to(rng, match, seat) + [line for line in DOCUMENTED if line.split()[0] in tags]
        for number in range(30 * max(1, EFFORT // 10)):
            text, context = spoil_text(rng, rng.choice(lines), lines), sit(match)
            with tally.trying(text):
                completions.complete(match, seat.user, None, text[:100]) if number % 10 == 0 else None
                for _, order in player_actions.send(context, seat.user, text, None).kept:
                    assert str(match.game.orders.read(match.public_view(), str(order))) == str(order) or not order.unit
                if number % 5 == 0:
                    panel.panel(context.match, seat.user)
                    panel.preview(context.match, seat.user)
                    flow.close_wait(context)
    tally.check()


@pytest.mark.parametrize("name", BATTLES)
def test_edit_lines(rng, name):
    tally = Tally()
    for match in waits(BATTLES[name], min(2 * EFFORT, 20)):
        lines = list(match.game.editing.examples(match.public_view()))
        for _ in range(30 * max(1, EFFORT // 10)):
            text, context = spoil_text(rng, rng.choice(lines), lines), sit(match)
            with tally.trying(text):
                edits.edit(context, GM, text, "why")
                edited = context.match
                assert edited.game.state_type.model_validate_json(edited.state.model_dump_json())
                assert board.board(edited).text.encode()
                assert edited.game.display.scene(edited.public_view())
    tally.check()


def test_the_odds_can_be_shown_for_a_battle_whose_enemy_has_gone():
    table = next(match.state.table for match in waits(BATTLES["narrow-front"], 30) if match.state.table.combatants)
    camp = next(iter(table.combatants.values()))
    for fleet in table.friends(camp.enemy, camp.at):
        del table.fleets[fleet.tag]
    assert best_compots(table, camp)[1] == 0


def test_counters_and_lists_of_ships(rng):
    table = scenarios.open_match(BATTLES["border-war"], 0, 0, 0)[0].state.table
    text, tally = BATTLES["border-war"].decode(), Tally()
    counters, lists = re.findall(r'factors = "(.*?)"', text), re.findall(r'ships = "(.*?)"', text)
    for _ in range(500 * EFFORT):
        with tally.trying(typed := spoil_text(rng, rng.choice(lists), [*lists, "captured crippled Lyran (F5)"])):
            picks = read_list(table, typed)
            assert read_list(table, comma_separated(picks)) == picks
        with tally.trying(typed := spoil_text(rng, rng.choice(counters), counters)):
            try:
                read_counter(typed)
            except ValueError as error:  # which the file's reader makes a refusal
                assert "write a counter as" in str(error)
    tally.check()


def test_the_other_things_that_are_typed(rng):
    lobby = sit(scenarios.open_for_fleets(2, None, 12, 1, 1, GM))
    fleets.add(lobby, GM, "Blue", None, "carrier")
    games, match, tally = list(GAMES.values()), lobby.match, Tally()
    readers = {
        "3d6+1": lambda typed: house_rolls.roll(None, GM, typed, typed),
        "ATK-1 fighter dice": lambda typed: lookup.answer(games, typed),
        "2 destroyer, carrier x 2": lambda typed: fleets.add(sit(match), GM, "Red", None, typed),
        "2 destroyer, carr": lambda typed: match.game.fleets.complete_picks(match.state, "Red", typed),
        "hangar fast attack with 2 missile": lambda typed: fleets.change_loadout(sit(match), GM, "B1", typed),
        "hangar heavy with 1": lambda typed: match.game.fleets.complete_loadout(match.state, "B1", typed),
        "B1, BF1": lambda typed: fleets.remove(sit(match), GM, typed, None),
        "12": lambda typed: fleets.configure(
            sit(match), GM, rng.choice(match.game.setup.settings(match.state)).name, typed
        ),
    }
    for sound, read in readers.items():
        for _ in range(40 * EFFORT):
            with tally.trying(typed := spoil_text(rng, sound, list(readers))[:6000]):
                read(typed)
    tally.check()


def test_orders_files(rng):
    sound, tally = "# opening\nB1 P2+2\n[turn 1]\nR1 +1; R2 hold\nturn 2\nactivation: B1 fire R1\n", Tally()
    for _ in range(25 * EFFORT):
        with tally.trying(text := spoil_text(rng, sound, [sound])):
            OfflineGame(scenarios.read_bundled("first-contact"), 1, {}, by_turn(text)).play_turn()
    tally.check()
