"""A unit's name may be any words of an order, in every game, and no line is misread for it."""

from dataclasses import is_dataclass, replace

import pytest

from bot.core.errors import Ambiguous, Refusal
from bot.core.text import plain
from bot.core.viewers import PUBLIC
from bot.referee import scenarios
from bot.referee.drafting import lines
from tests.fuzz.mutations import EFFORT
from tests.fuzz.tables import BATTLES, lines_open_to, waits

NAMED = {"fullthrust": ["ships"], "starfighter": ["craft"], "campaign": ["fleets", "worlds"]}
SOURCES = {"fullthrust": scenarios.read_bundled("carrier-strike"), **BATTLES}


def rename(game, state, name_for):
    for units in (getattr(game.view(state, PUBLIC).table, kind) for kind in NAMED[game.id]):
        for key, unit in units.items():
            name = name_for(key, unit.name)
            units[key] = replace(unit, name=name) if is_dataclass(unit) else unit.model_copy(update={"name": name})


def runs_of(words):
    return [" ".join(words[start:end]) for start in range(len(words)) for end in range(start + 1, len(words) + 1)]


@pytest.mark.parametrize("battle", BATTLES)
def test_the_bots_own_lines_read_back_whatever_the_units_are_named(rng, battle):
    tried = set()
    for match in waits(BATTLES[battle], min(12 * EFFORT, 60)):
        game, state = match.game, match.state.model_copy(deep=True)
        for headed in lines_open_to(rng, match, rng.choice(match.awaited), 1):
            line = headed.partition(": ")[2]
            if line in tried:
                continue
            tried.add(line)
            order, runs = game.orders.read(match.public_view(), line), runs_of(line.split())
            assert str(order) == line
            for name in rng.sample(runs, min(len(runs), 10 * EFFORT)):
                rename(game, state, lambda *_, name=name: name)
                assert game.orders.read(game.view(state, PUBLIC), line) == order, name
            rename(game, state, lambda *_, runs=runs: rng.choice(runs))
            assert game.orders.read(game.view(state, PUBLIC), line) == order
    assert len(tried) > 20


def opened(battle, names):
    match, _ = scenarios.open_match(SOURCES[battle], 0, 0, 0)
    rename(match.game, match.state, lambda key, name: names.get(key, name))
    return match.game, match.state


def read(battle, names, typed):
    game, state = opened(battle, names)
    [(_, line)] = lines.split(typed, game.stages)
    return str(game.orders.read(game.view(state, PUBLIC), line))


HORNETS = {"B1": "Hornet", "B2": "Hornet 2"}


@pytest.mark.parametrize(
    ("battle", "names", "typed", "meant"),
    [
        ("fullthrust", HORNETS, "Hornet -2, S1", "B1 S1-2"),
        ("fullthrust", HORNETS, "Hornet − 2", "B1 -2"),
        ("fullthrust", HORNETS, "Hornet, 2 S", "B1 S2"),
        ("fullthrust", HORNETS, '"Hornet" 2 S', "B1 S2"),
        ("fullthrust", HORNETS, "Hornet 2 S1", "B2 S1"),
        ("fullthrust", HORNETS, "Hornet 2-1", "B2 -1"),
        ("fullthrust", HORNETS, "Hornet2 -2", "B2 -2"),
        ("fullthrust", HORNETS, "Hornet #2 S1 # to close", "B2 S1"),
        ("fullthrust", HORNETS, "B2 Hornet 2 -2", "B2 -2"),
        ("fullthrust", HORNETS, "R1 fire Hornet 2, Hornet", "R1 fire B2, B1"),
        ("fullthrust", {"B1": "Hornet 2", "B2": "Hornet 21"}, "Hornet 2 -1", "B1 -1"),
        ("fullthrust", {"B1": "B2"}, "B2 +1", "B2 +1"),
        ("fullthrust", {"B1": "B2 Spirit"}, "B2 Spirit +1", "B1 +1"),
        ("fullthrust", {"B1": "Break of Day"}, "Break of Day +1", "B1 +1"),
        ("fullthrust", {"B1": "Fire Storm"}, "B1 Fire Storm fire R1", "B1 fire R1"),
        ("fullthrust", {"R1": "Salvo"}, "B3 fire Salvo", "B3 fire R1"),
        ("fullthrust", {"R1": "Beam"}, "B3 fire Beam", "B3 fire R1"),
        ("fullthrust", {"R1": "Beam Rider"}, "B3 fire R2, Beam Rider", "B3 fire R2, R1"),
        ("fullthrust", {"R1": "At R2"}, "B3 fire at R2", "B3 fire R2"),
        ("patrol", {"B1": "Chase"}, "B1 Chase chase R1", "B1 chase R1"),
        ("patrol", {"R1": "Cannon"}, "B1 fire Cannon", "B1 fire R1"),
        ("patrol", {}, "B1 fire all weapons at R1", "B1 fire R1"),
        ("patrol", {}, "B1 open fire on R1 with cannon", "B1 fire R1"),
        ("narrow-front", {"R1": "Hold"}, "R1 hold", "R1 hold"),
        ("narrow-front", {"R1": "Hold"}, "Hold hold", "R1 hold"),
        ("narrow-front", {"R1": "Hold"}, "R1 Hold clear", "R1 clear"),
        ("narrow-front", {"R1": "Build Up"}, "Build Up hold", "R1 hold"),
        ("narrow-front", {"R1": "R Force"}, "R Force hold", "R1 hold"),
        ("narrow-front", {"R1": "Into the Dark"}, "R2 join Into the Dark", "R2 join R1"),
    ],
)
def test_a_line_with_one_meaning_has_it(battle, names, typed, meant):
    assert read(battle, names, typed) == meant


@pytest.mark.parametrize(
    ("battle", "names", "typed", "question"),
    [
        ("fullthrust", HORNETS, "Hornet-2, S1", "Hornet-2 could be B2 Hornet 2, B1 Hornet."),
        ("fullthrust", HORNETS, "Hornet 2 S", "Hornet 2 could be B2 Hornet 2, B1 Hornet."),
        ("fullthrust", {"B1": "Hornet", "B2": "Hornet-2"}, "Hornet -2 S1", "could be B2 Hornet-2, B1 Hornet."),
        ("fullthrust", {"B1": "Iron Hold"}, "Iron hold", "or be partly the order"),
        ("fullthrust", {"R1": "Last", "R2": "At Last"}, "B3 fire at Last", "could be R2 At Last, R1 Last."),
        ("fullthrust", {"R1": "Beam"}, "B3 fire R2, Beam", "could be a weapon or R1 Beam."),
        ("patrol", {"B1": "Gold", "B2": "Gold Left"}, "Gold left F F", "could be B2 Gold Left, B1 Gold."),
        ("narrow-front", {"R1": "Strike", "R2": "Strike Force"}, "Strike force best", "R2 Strike Force, R1 Strike."),
    ],
)
def test_a_line_with_two_meanings_is_asked_about(battle, names, typed, question):
    with pytest.raises(Ambiguous) as asked:
        read(battle, names, typed)
    assert question in plain(str(asked.value))
    assert "the tag" in str(asked.value)


@pytest.mark.parametrize(
    ("battle", "names", "typed"),
    [
        ("fullthrust", HORNETS, "B2 Hornet -2 -2"),
        ("fullthrust", {"B3": "Launch"}, "B3 launch"),
        ("fullthrust", {"B3": "Salvo"}, "B3 salvo"),
        ("fullthrust", {}, "B1 fire RS1-2"),
        ("narrow-front", {}, "R1-2 hold"),
    ],
)
def test_a_faulty_order_does_not_pass_for_a_name_or_another_tag(battle, names, typed):
    with pytest.raises(Refusal):
        read(battle, names, typed)


def test_a_fleet_and_a_world_may_share_a_name():
    table = opened("narrow-front", {})[1].table
    far = next(world for world in table.worlds.values() if world.at != table.fleets["R1"].at)
    home = f"{table.fleets['R1'].at:04}"
    assert read("narrow-front", {"R1": f"{far.name} Guard"}, f"R2 move {far.name} Guard") == f"R2 move {home}"
    assert read("narrow-front", {"R1": f"{far.name} Guard"}, f"R2 move {far.name}") == f"R2 move {far.at:04}"
    with pytest.raises(Ambiguous, match=f"could be hex {far.at:04} or"):
        read("narrow-front", {"R1": far.name}, f"R2 move {far.name}")


def test_a_line_of_many_doubtful_names_is_refused_without_trying_every_reading():
    with pytest.raises(Ambiguous, match="too many names"):
        read("fullthrust", {"R1": "Beam"}, "B3 fire " + "R1 Beam, " * 100 + "R9")


def edited(battle, tag, name, line):
    game, state = opened(battle, {tag: name})
    game.editing.apply(state, line, None)
    rename(game, state, lambda *_: "")
    return state


@pytest.mark.parametrize("battle", ["fullthrust", "patrol", "narrow-front"])
def test_the_suggested_edits_work_on_a_unit_named_after_them(battle):
    game, state = opened(battle, {})
    tag = next(unit.tag for unit in game.display.units(game.view(state, PUBLIC)) if unit.tag[-1].isdigit())
    examples = [line for line in game.editing.examples(game.view(state, PUBLIC)) if line.startswith(f"{tag} ")]
    assert len(examples) > 3
    for line in examples:
        expected = edited(battle, tag, "Some Name", line)
        assert edited(battle, tag, line.split()[1], line) == expected
        assert edited(battle, tag, "Some Name", line.replace(tag, f"{tag} Some Name", 1)) == expected
