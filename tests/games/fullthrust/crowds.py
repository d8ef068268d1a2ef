"""Crowded battles, answered from the orders on offer, and what must always hold in them."""

from contextlib import suppress

from bot.core.errors import Refusal
from tests.games.fullthrust.skirmish import GAME, SIDES, scenario, ship

SYSTEMS = ("2 fcs", "2 pds", "adfc", "beam1", "beam2", "torpedo", "needle", "screen", "salvo", "magazine 3")
TYPES = ["standard", "heavy", "attack", "fast interceptor"]


def crowd(chance):
    ships = []
    for letter in list(SIDES)[: chance.choice([2, 2, 3])]:
        for number, extras in ((1, {"fighters": TYPES}), (2, {})):
            at = (chance.randrange(4), chance.randrange(4))
            ships.append(ship(f"{letter}{number}", at, *SYSTEMS, "4 hangar", hull=60, thrust=1, armour=3, **extras))
    options = chance.choice([{}, {"attack_factors": 2}, {"fighter_movement": "fixed", "launch_distance": 3}])
    return GAME.setup.load(scenario(ships, turns=4, options=options))[0]


def answer(state, decisions, chance):
    drafts = {}
    for decision in decisions:
        view, draft = GAME.view(state, {decision.side}), drafts.get(decision.side, [])
        offered = [choice.order for choice in GAME.orders.choices(view, decision.stage, decision.unit, draft)]
        if decision.stage != "orders" or state.table.turn > 1:
            chance.shuffle(offered)
        # Escorts are favoured, as interception is where the rules are thickest.
        offered.sort(key=lambda order: " escort " not in str(order) or decision.unit[-1] not in "14")
        for order in offered:
            with suppress(Refusal):
                drafts[decision.side] = GAME.orders.add_order(view, decision.stage, draft, order)
                break
        else:
            assert decision.stage == "repairs", f"{decision} has no legal answer"
        for order in drafts.get(decision.side, [])[-1:]:
            assert GAME.orders.read(view, str(order)) == order
            GAME.orders.describe_order(view, order)
    return [order for draft in drafts.values() for order in draft]


def check(table):
    for group in table.flying_groups():
        assert 0 < group.strength <= 6
        if group.dogfight and not table.leavers:
            assert any(other.dogfight == group.dogfight and other.side != group.side for other in table.flying_groups())
        if group.charge and table.stage not in ("missions", "parting"):
            assert group.at == table.live(group.charge).at
        if table.stage == "orders":
            assert not (group.part_of or group.attack or group.fired)
