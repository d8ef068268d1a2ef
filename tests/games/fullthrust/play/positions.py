"""Small hand-set positions, and what a pilot would write in them."""

from dataclasses import replace

from bot.core.orders import Doctrine
from bot.games.fullthrust.units import Attack, Group, Marker
from tests.games.fullthrust.play.driver import GAME, answer, questions


def ship(tag, at, *systems, course=3, velocity=0, thrust=4, hull=12, mass=60):
    design = {"mass": mass, "hull": hull, "thrust": thrust, "systems": list(systems)}
    return {"tag": tag, "design": tag, "at": at, "course": course, "velocity": velocity}, design


def position(stage, *ships, **scenario):
    """Tags that start with B are Blue's, and Blue has the initiative."""
    sides = [
        {"name": name, "ships": [entry for entry, _ in ships if entry["tag"][0] == name[0]]} for name in ("Blue", "Red")
    ]
    designs = {entry["tag"]: design for entry, design in ships}
    state, _ = GAME.setup.load({"name": "Test", "designs": designs, "sides": sides, **scenario})
    state.table.stage, state.table.initiative = stage, ["Blue", "Red"]
    state.table.active = "Blue" if stage == "activation" else None
    return state


def _side(tag):
    return "Blue" if tag[0] == "B" else "Red"


def group(state, tag, at, attacking=None, manner="ranged", **traits):
    attack = Attack(target=attacking, manner=manner) if attacking else None
    state.table.groups[tag] = Group(
        tag=tag, side=_side(tag), status="flying", carrier=f"{tag[0]}1", hangar="", at=at, attack=attack, **traits
    )


def salvo(state, tag, at, target):
    state.table.markers[tag] = Marker(tag=tag, side=_side(tag), ship=f"{tag[0]}1", at=at, target=target)


def orders(state, pilot="doctrine", **doctrine):
    """Blue's."""
    question = next(each for each in questions(state, Doctrine({"": doctrine})) if each.view.side == "Blue")
    return answer(question, GAME.pilots[pilot])


def suggested(state, written=(), later=(), **doctrine):
    """Blue's suggestions beside the lines that it has written, each of them legal. A battle plan is given whole."""
    question = next(each for each in questions(state, Doctrine({"": doctrine})) if each.view.side == "Blue")
    view, stage, draft = question.view, question.stage, []
    for line in written:
        draft = GAME.orders.add_order(view, stage, draft, GAME.orders.read(view, line))
    units = question.units
    if stage == "activation":
        units = [tag for tag in units if all(line.unit != tag for line in draft)]
    question = replace(question, units=units, written=draft, later=[GAME.orders.read(view, line) for line in later])
    for order in GAME.pilots["doctrine"](question):
        if not any(line.same_subject(order) for line in question.written):
            draft = GAME.orders.add_order(view, stage, draft, order)
    return [str(order) for order in draft if order not in question.written]


def lines(state, pilot="doctrine", **doctrine):
    return [str(order) for order in orders(state, pilot, **doctrine)]
