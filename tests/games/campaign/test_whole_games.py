"""What must hold after every stage, whoever is playing."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from bot.core.dice import Dice, face
from bot.core.errors import Refusal
from bot.core.game import Question
from bot.core.orders import Doctrine
from bot.core.viewers import PUBLIC
from bot.games.campaign import events
from bot.games.campaign.ship_lists import read_list
from bot.referee.offline import random_pilot
from bot.referee.scenarios import open_match, read_bundled
from tests.games.campaign.front import GAME, fleet, scenario

# Everything within a move of everything else, so that random orders bring on battles.
BRAWL = scenario(
    K=[
        fleet(506, "B10, D5VH, 2xD5, TGA+VAP, F5", 6, 2),
        fleet(506, "MB"),
        fleet(507, "(CVH), CVL, FF", 1, flotillas=[2]),
    ],
    L=[fleet(507, "DN, 3CV, SR+VP+, POL", 3), fleet(607, "2xFF, CONVOY")],
    Z=[fleet(507, "DN, 2xCVH, 3CV, 2xFF", 5, 0), fleet(508, "MB, PDU"), fleet(508, "SCS, D7, (D5)", 2)],
    R=[fleet(607, "2xFAL, D5VH, F5", 4), fleet(607, "BATS"), fleet(508, "captured CVH, D7", 2)],
    combat={"capture": 6},
    turns=6,
)
CARRY_NONE = ("tender", "police", "andromedan", "auxiliary", "monitor", "frd", "convoy", "pdu", "base")


def carries(table, ship, race):
    """Rule 5H's table, written out again."""
    design = table.design(ship)
    side = design.back if ship.crippled else design.front
    pods = [table.designs[pod].front.fighters for pod in ship.pods]
    if design.role in CARRY_NONE or ship.captured or ship.race != race:
        return 0
    if design.role == "tug" and max(pods, default=0) < 6:
        return 0
    if f"{race} {design.code}" in ("Romulan FAL", "Gorn HDS", "Gorn LTT"):
        return 1
    return 4 if design.role == "battleship" else 2 if max(side.attack, side.defence) >= 7 else 1


def check_position(table):
    ships = [ship for each in table.fleets.values() for ship in each.ships]
    assert len({ship.id for ship in ships}) == len(ships)
    for ship in ships:
        factors = table.factors(ship)
        assert 0 <= ship.fighters <= factors.fighters and 0 <= ship.pfs <= factors.pfs
        assert ship.heavy >= 0 and ship.heavy * 4 <= factors.heavy * 3
    for each in table.squadrons.values():
        assert 0 <= each.strength <= (6 if each.fleet else 0)
        if each.fleet:
            home = table.fleets[each.fleet]
            load = sum(other.strength for other in table.aboard(home, each.craft))
            assert load <= sum(carries(table, ship, each.race) for ship in home.ships)
            assert (home.race, home.support) == (each.race, None)
    for name, race in table.races.items():
        assigned = [each.craft for each in table.squadrons.values() if each.race == name and each.fleet]
        assert len(assigned) <= 4 and assigned.count("heavy") <= (2 if name in ("Lyran", "Gorn") else 4)
        assert race.ep >= 0


def check_forces(happened):
    for fire in (fire for each in happened if isinstance(each, events.RoundFought) for fire in each.fire):
        assert sum(tag[1] == "H" for tag, _ in fire.force.squadrons) <= 1
        assert fire.force.slots <= fire.force.rating or not fire.force.squadrons


def price(table, event):
    """From the price list, and not from the event's own figure."""
    if isinstance(event, events.Bought):
        return event.number * (3 if event.craft == "heavy" else 1)
    if isinstance(event, events.Built):
        own = table.races[event.race].designs
        picks = read_list(table, event.ships)
        return sum(pick.count * table.designs[own[code]].cost for pick in picks for code, _ in pick.members)
    return event.cost


def check_books(before, table, happened):
    purse = Counter({name: race.ep for name, race in before.races.items()})
    for event in happened:
        if isinstance(event, events.Earned):
            purse[event.race] += event.income
        elif isinstance(event, events.Spent):
            purse[event.race] -= price(table, event)
    mended = {ship.id for each in table.fleets.values() for ship in each.ships if not ship.crippled}
    repairs = [
        before.design(s).back.defence for f in before.fleets.values() for s in f.ships if s.crippled and s.id in mended
    ]
    assert sum(each.cost for each in happened if isinstance(each, events.Repaired)) == sum(repairs) / 2
    assert purse == Counter({name: race.ep for name, race in table.races.items()})


def fighters_to_come(table, ids):
    """Those in squadrons, and all that these ships could still be given free."""
    ships = [ship for each in table.fleets.values() for ship in each.ships if ship.id in ids]
    berths = sum(table.design(ship).front.heavy * 3 // 4 - ship.lent for ship in ships)
    return berths + sum(each.strength for each in table.squadrons.values() if each.craft == "heavy")


def check_no_free_fighters(before, table, happened):
    ids = {ship.id for each in before.fleets.values() for ship in each.ships}
    bought = sum(each.number for each in happened if isinstance(each, events.Bought) and each.craft == "heavy")
    prizes = 6 * sum(isinstance(each, events.Captured) for each in happened)
    assert fighters_to_come(table, ids) <= fighters_to_come(before, ids) + bought + prizes
    for ship in (ship for each in table.fleets.values() for ship in each.ships):
        assert ship.heavy + ship.lent <= table.design(ship).front.heavy * 3 // 4


def answers(war, pilot, chance):
    decisions = GAME.rules.decisions(war)
    for side in dict.fromkeys(each.side for each in decisions):
        view, stage = GAME.view(war, {side} if side else PUBLIC), war.table.stage
        doctrine = Doctrine({"": {topic.name: chance.choice(list(topic.answers)) for topic in GAME.topics}})
        units, draft = [each.unit for each in decisions if each.side == side], []
        for order in pilot(Question(view, stage, units, [], doctrine if chance.random() < 0.3 else Doctrine())):
            assert GAME.orders.read(view, str(order)) == order
            with suppress(Refusal):
                draft = GAME.orders.add_order(view, stage, draft, order)
        yield from draft


def meddle(war, chance):
    """A GM's edit, made on a copy as the referee would."""
    table, copy = war.table, war.model_copy(deep=True)
    moves = [f"{tag} at {each.at}" for tag in table.fleets for each in table.fleets.values()]
    line = chance.choice(
        moves if moves and chance.random() < 0.3 else list(GAME.editing.examples(GAME.view(war, PUBLIC)))
    )
    with suppress(Refusal):
        GAME.editing.apply(copy, line, None)
        return copy
    return war


def play(name, pilot, seed, meddling=0.0):
    war = GAME.setup.load(BRAWL)[0] if name == "brawl" else open_match(read_bundled(name), 0, 0, 0)[0].state
    chance, log = random.Random(seed), []
    pilot = random_pilot(GAME, chance) if pilot == "random" else GAME.pilots[pilot]
    dice = Dice(lambda identity, die, depth: face(str(seed), identity, die, depth))
    for _ in range(war.table.last_turn * 35):
        before = GAME.state_type.model_validate_json(war.model_dump_json())
        orders = list(answers(war, pilot, chance))
        assert before == war
        happened = [each.event for each in GAME.rules.resolve(war, orders, dice)]
        assert all(GAME.display.narrate(GAME.view(war, PUBLIC), event).outcome for event in happened)
        check_forces(happened)
        check_books(before.table, war.table, happened)
        check_no_free_fighters(before.table, war.table, happened)
        log += happened
        if not war.table.over and chance.random() < meddling:
            war = meddle(war, chance)
        check_position(war.table)
        if war.table.over:
            break
    assert war.table.over
    assert len({roll.identity for roll in dice.rolls}) == len(dice.rolls)
    return log


@pytest.mark.rule("5H.11", "5H.13", "5H.24a", "5H.24b", "5H.27")
@pytest.mark.parametrize("name", ["border-war", "narrow-front", "brawl"])
@pytest.mark.parametrize("pilot", ["random", "computer"])
def test_play_holds_the_invariants(name, pilot):
    log = play(name, pilot, 1)
    if pilot == "computer":
        assert any(fire.force.squadrons for each in log if isinstance(each, events.RoundFought) for fire in each.fire)


@pytest.mark.parametrize(("pilot", "seed"), [("random", 2), ("computer", 3)])
def test_a_game_plays_on_after_edits_at_any_stage(pilot, seed):
    assert any(isinstance(each, events.RoundFought) for each in play("brawl", pilot, seed, meddling=0.5))
