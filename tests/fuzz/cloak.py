"""A variant of Full Thrust in which one of Red's ships is cloaked, and rolls for its cloak in secret."""

from dataclasses import dataclass, replace

from bot.core.dice import Pool, Roll
from bot.core.events import Event, EventText
from bot.core.steps import StepContext
from bot.core.viewers import only
from bot.games.fullthrust.game import FULL_THRUST, FullThrustDisplay, FullThrustRules
from bot.games.fullthrust.views import known_to

TAG, NAME = "R2", "Wraith"
SCENARIO = f"""
game = "fullthrust"
name = "The cloak"
turns = 4
table = [200, 200]

[designs.picket]
mass = 30
hull = 9
thrust = 4
systems = ["fcs", "beam2"]

[[sides]]
name = "Blue"
ships = [{{ tag = "B1", design = "picket", at = [20, 20], course = 3, velocity = 2 }}]

[[sides]]
name = "Red"
ships = [
  {{ tag = "R1", design = "picket", at = [40, 20], course = 9, velocity = 2 }},
  {{ tag = "{TAG}", name = "{NAME}", design = "picket", at = [150, 150], course = 9, velocity = 2 }},
]
"""


@dataclass(frozen=True)
class CloakRolled(Event):
    ship: str
    roll: Roll


def without_the_cloaked_ship(battle, viewer):
    known = known_to(battle, viewer)
    if "Red" in viewer:
        return known
    ships = {tag: ship for tag, ship in known.table.ships.items() if tag != TAG}
    class_index = {tag: place for tag, place in known.library.class_index.items() if tag != TAG}
    table, library = (
        known.table.model_copy(update={"ships": ships}),
        known.library.model_copy(update={"class_index": class_index}),
    )
    return known.model_copy(update={"table": table, "library": library})


class CloakRules(FullThrustRules):
    def status(self, state):
        return replace(super().status(state), hides_rolls=True)

    def resolve(self, state, orders, dice):
        step = StepContext(state.table, "1", orders, dice)
        if state.table.stage == "orders":
            step.tell(CloakRolled(TAG, step.roll(Pool(3), "cloak", TAG, audience=only("Red"))))
        logged = [*step.logged_events, *super().resolve(state, orders, dice)]
        return [_for_red(each) if repr(TAG) in repr(each.event) else each for each in logged]


def _for_red(logged):
    return replace(logged, event=replace(logged.event, audience=only("Red")))


class CloakDisplay(FullThrustDisplay):
    def narrate(self, view, event):
        if isinstance(event, CloakRolled):
            return EventText(f"{event.ship} rolls {event.roll} for its cloak.")
        return super().narrate(view, event)


CLOAK = replace(FULL_THRUST, known_to=without_the_cloaked_ship, rules=CloakRules(), display=CloakDisplay())
