"""Whatever a GM edits, and whenever, the game plays to its end and no roll comes round again."""

import random
import re

import pytest

from bot.core.dice import Dice, face
from bot.core.errors import Refusal
from bot.core.viewers import PUBLIC
from bot.referee.drafting.stage_drafts import stage_drafts_of
from bot.referee.gm_tools import edits
from bot.referee.play import player_actions
from bot.referee.scenarios import read_bundled
from tests.games.fullthrust.crowds import SYSTEMS, answer, check, crowd
from tests.games.fullthrust.play.driver import GAME
from tests.games.fullthrust.play.people import GM, seated
from tests.games.fullthrust.play.scenarios import SCENARIOS
from tests.games.fullthrust.skirmish import Skirmish, group, ship

RARE = ("parting", "intercepts", "responses", "retaliation", "furballs")


def random_edit(game, state, chance):
    """A kind of edit, then a unit for it, often with its numbers changed. The turn limit is left alone."""
    kinds = {}
    for line, meaning in game.editing.examples(game.view(state, PUBLIC)).items():
        kinds.setdefault((line.split()[0].rstrip("0123456789b")[1:], meaning[:12]), []).append(line)
    line = chance.choice(chance.choice(list(kinds.values())[1:]))
    if chance.random() < 0.3:
        return line, True
    return re.sub(r"(?<=[ ,])[\d.]+\b", lambda n: str(max(0, round(float(n[0])) + chance.randint(-7, 4))), line), False


def pointed_edit(table, chance):
    """At a unit that something else depends on."""
    tags = [tag for pair in table.interceptions + table.driven_off for tag in (pair.escort, pair.group)]
    for each in table.flying_groups():
        tags += [each.charge, each.part_of, each.attack and each.attack.target, each.dogfight and each.tag]
    tags += [marker.target for marker in table.flying_markers()] + table.leavers
    tag = chance.choice([tag for tag in tags if tag] or list(table.ships))
    return f"{tag} {chance.choice(['remove', 'destroy', 'at 9,9', 'at 1,1', f'aboard {tag[0]}1', 'strength 1'])}", False


def edited(state, line, must_work):
    copy = GAME.state_type.model_validate_json(state.model_dump_json())
    try:
        assert GAME.editing.apply(copy, line, None)
    except Refusal:
        assert not must_work, line
        return state
    return copy


def raid(chance):
    """Close attacks have been declared on an escorted ship, a salvo has found it, and a furball has begun."""
    raiders = ["RF1", "RF2", "RF3"]
    battle = Skirmish(
        ship("B1", (0, 0), *SYSTEMS, "hangar", hull=24),
        ship("R1", (0, 9), *SYSTEMS, "hangar", hull=24, course=6),
        *(group(tag, (0, 0), chance.randint(2, 5), escorts="B1") for tag in ("BF1", "BF2", "BF3")),
        *(group(tag, (0, 0)) for tag in (*raiders, "BF4", "RF4", "RF5")),
        turns=2,
    )
    attacks = [*(f"{tag} attack B1" for tag in raiders), "RF4 dogfight BF4", "RF5 dogfight BF4"]
    return battle.do("orders", "R1 salvo 0,1").do("attacks", *attacks).state


def crowded_battle(seed):
    """Returns the stages at which an edit was made."""
    chance, stages = random.Random(seed), set()
    state, dice = (raid if seed % 4 else crowd)(chance), Dice(lambda *die: face(str(seed), *die))
    while not state.table.over:
        decisions = GAME.rules.decisions(state)
        if decisions and chance.random() < (0.5 if state.table.stage in RARE else 0.2):
            stages.add(state.table.stage)
            pointed = chance.random() < (0.7 if state.table.stage in RARE else 0.2)
            state = edited(state, *(pointed_edit(state.table, chance) if pointed else random_edit(GAME, state, chance)))
        else:
            if decisions and state.table.stage == "activation":
                decisions = [chance.choice(decisions)]
            for happening in GAME.rules.resolve(state, answer(state, decisions, chance), dice):
                GAME.display.narrate(GAME.view(state, PUBLIC), happening.event)
        check(state.table)
    identities = [roll.identity for roll in dice.rolls]
    assert len(set(identities)) == len(identities)
    for side in state.table.sides:
        if any(ship.side == side and ship.status != "destroyed" for ship in state.table.ships.values()):
            GAME.fleets.add(GAME.fleets.open(2, None, 1), "Red", GAME.fleets.export(state, side)[0].encode(), None)
    return stages


def test_edits_at_every_stage_of_a_crowded_battle():
    stages = set().union(*map(crowded_battle, range(60)))
    assert stages == {stage.name for stage in GAME.stages} - {"deploy"}


CASES = [
    *((name, pace) for name in ("patrol", "gauntlet", "intercept") for pace in ("live", "standard")),
    ("every-option", "live"),
    ("every-system", "express"),
    ("torpedo-strike", "standard"),
]


@pytest.mark.parametrize(("name", "pace"), CASES)
def test_edits_at_random_waits_under_the_referee(name, pace, seed=0):
    chance = random.Random(f"{name}{pace}{seed}")
    context = seated(SCENARIOS.get(name) or read_bundled(name), seed, pace)
    match, game = context.match, context.match.game
    edits.edit(context, GM, "turns 4", "a short game")
    while match.info.phase == "playing":
        assert match.awaited
        if chance.random() < 0.5:
            player_actions.ready(context, chance.choice(match.awaited).user)
            continue
        line, must_work = random_edit(game, match.state, chance)
        before, wait = match.state, match.info.wait_number
        context.state_changed = False
        try:
            edits.edit(context, GM, line, "at random")
        except Refusal:
            assert not must_work, line
            match.state = before
            continue
        assert match.info.wait_number > wait and not match.wait.ready
        assert game.display.scene(match.public_view()).alt
        for seat in match.awaited:
            assert any(item.own_lines for item in stage_drafts_of(match, seat.user))
    assert match.status.over
    identities = [tuple(list(roll.values())[:6]) for roll in context.rolls]
    assert len(set(identities)) == len(identities)
