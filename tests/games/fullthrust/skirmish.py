"""A small battle, driven through the game protocol with typed lines and scripted dice.

A tag's first letter gives its side: B is Blue, R is Red and G is Green.
"""

from contextlib import suppress
from dataclasses import dataclass

import pytest

from bot.core.dice import Dice
from bot.core.errors import Illegal
from bot.core.events import NotFollowed
from bot.core.text import plain
from bot.core.viewers import PUBLIC
from bot.games.fullthrust.game import FULL_THRUST
from tests.games.fullthrust.scripted_dice import Script

GAME = FULL_THRUST
SIDES = {"B": "Blue", "R": "Red", "G": "Green"}


@dataclass
class ShipEntry:
    entry: dict
    design: dict


@dataclass
class GroupEntry:
    tag: str
    at: tuple
    strength: int
    type: str
    velocity: float
    escorts: str | None


def ship(tag, at, *systems, name="", course=12, velocity=0, **design):
    entry = {"tag": tag, "name": name, "design": tag, "at": at, "course": course, "velocity": velocity}
    return ShipEntry(entry, {"mass": 100, "hull": 100, "thrust": 4, "systems": list(systems)} | design)


def organism(tag, at, *organs, power=20, **design):
    """A Sa'Vasku ship."""
    return ship(tag, at, *organs, race="savasku", thrust=0, power=power, **design)


def group(tag, at, strength=6, type="standard", *, velocity=0, escorts=None):
    """A group that is already flying. One that `escorts` is given that mission in the first 2C."""
    return GroupEntry(tag, at, strength, type, velocity, escorts)


def scenario(units, **settings):
    """A side with groups gets a far-off carrier, tagged B9, R9 or G9. So does Blue or Red if it has no ship."""
    data = {"name": "Skirmish", "designs": {}, "sides": []} | settings
    for place, (letter, side) in enumerate(SIDES.items()):
        ships = [unit for unit in units if isinstance(unit, ShipEntry) and unit.entry["tag"][0] == letter]
        types = [unit.type for unit in units if isinstance(unit, GroupEntry) and unit.tag[0] == letter]
        if types or (not ships and side != "Green"):
            ships.append(ship(f"{letter}9", (1000 * place, 5000), f"{len(types)} hangar", fighters=types))
        if ships:
            data["designs"] |= {each.entry["tag"]: each.design for each in ships}
            data["sides"].append({"name": side, "ships": [each.entry for each in ships]})
    return data


class Skirmish:
    def __init__(self, *units, dice=None, **settings):
        """`dice` is a script, as `scripted_dice.Script` describes it."""
        self.state, self.notes = GAME.setup.load(scenario(units, **settings))
        self.script = Script(dice or {})
        self.dice = Dice(self.script.throw)
        self.logged_events = []
        groups = [unit for unit in units if isinstance(unit, GroupEntry)]
        self._first_missions = [f"{each.tag} escort {each.escorts}" for each in groups if each.escorts]
        for each in groups:
            flying = self.table.groups[each.tag]
            flying.status, flying.at, flying.strength, flying.velocity = "flying", each.at, each.strength, each.velocity

    @property
    def table(self):
        return self.state.table

    def __getitem__(self, tag):
        return self.table[tag]

    def view(self, side=None):
        return GAME.view(self.state, {side} if side else PUBLIC)

    def read(self, line):
        return GAME.orders.read(self.view(), line)

    def reach(self, stage):
        """Play on with no orders, and so with nothing fired, until the stage comes."""
        while self.table.stage != stage:
            assert not self.table.over
            decisions = GAME.rules.decisions(self.state) if self.table.stage == "activation" else []
            if decisions:
                tag = decisions[0].unit
                self._close([f"{tag} hold" if tag in self.table.ships else f"{tag} fire"])
            else:
                self._close([])
        return self

    def draft(self, stage, *lines):
        """The lines as `add_order` passes them, side by side."""
        self.reach(stage)
        drafts = {}
        for line in lines:
            order = self.read(line)
            side = GAME.display.unit(self.view(), order.unit).side
            drafts[side] = GAME.orders.add_order(self.view(side), stage, drafts.get(side, []), order)
        return [order for draft in drafts.values() for order in draft]

    def do(self, stage, *lines):
        self.reach(stage)
        if stage == "activation":
            assert self.read(lines[0]).unit in self.asked(stage)
        self._close(lines)
        return self

    def _close(self, lines):
        if self.table.stage == "missions":
            lines, self._first_missions = [*self._first_missions, *lines], []
        self.logged_events += GAME.rules.resolve(self.state, self.draft(self.table.stage, *lines), self.dice)
        self.state = GAME.state_type.model_validate_json(self.state.model_dump_json())

    def fly(self, *lines):
        return self.do("missions", *lines).reach("attacks")

    def end_turn(self):
        """Ships that have not fired hold; declared attacks, dogfights and salvoes are carried out."""
        return self.do("repairs")

    def concede(self, side):
        self.logged_events += GAME.rules.concede(self.state, side)
        return self

    def refusal(self, stage, *lines, kind=Illegal):
        """Why the last line is refused."""
        self.draft(stage, *lines[:-1])
        with pytest.raises(kind) as refused:
            self.draft(stage, *lines)
        return plain(str(refused.value))

    def described(self, stage, line):
        return GAME.orders.describe_order(self.view(), self.draft(stage, line)[-1])

    def ahead(self, side, stage, *lines):
        """The side's view of a later stage, after lines such as "attacks: BF1 attack R1", in the order of play."""
        view, orders = self.view(side), []
        for line in lines:
            name, _, text = line.partition(": ")
            orders.append(GAME.orders.add_order(GAME.orders.preview(view, name, orders), name, [], self.read(text))[-1])
        return GAME.orders.preview(view, stage, orders)

    def offered(self, stage, unit, *lines, view=None):
        """The lines in a unit's menus that can be followed, beside those already drafted."""
        view = view or self.reach(stage).view(self[unit].side)
        draft, offers = [], []
        for line in lines:
            draft = GAME.orders.add_order(view, stage, draft, self.read(line))
        for choice in GAME.orders.choices(view, stage, unit, draft):
            with suppress(Illegal):
                if choice.menu and not GAME.orders.add_order(view, stage, draft, choice.order)[-1].omitted:
                    offers.append(str(choice.order))
        return offers

    def notices(self):
        return [(*each.audience, each.line, plain(each.reason)) for each in self.told(NotFollowed)]

    def asked(self, stage):
        self.reach(stage)
        return [decision.unit for decision in GAME.rules.decisions(self.state)]

    def told(self, kind):
        return [each.event for each in self.logged_events if isinstance(each.event, kind)]

    def said(self):
        """The whole report so far, outcomes and dice."""
        texts = (GAME.display.narrate(self.view(), each.event) for each in self.logged_events)
        return plain("\n".join(line for text in texts for line in (text.outcome, *text.working)))

    def rolls(self, key):
        def name(identity):
            return f"{identity.purpose} {identity.unit} {identity.mount} "

        return [roll for roll in self.dice.rolls if name(roll.identity).startswith(f"{key} ")]

    def thrown(self, key):
        """How many dice have been rolled, apart from re-rolls."""
        return sum(len(roll.chains) for roll in self.rolls(key))

    def damage(self, tag):
        """Armour and hull lost."""
        return self[tag].armour_lost, self[tag].hull_lost

    def lost(self, tag):
        return [system.label for system in self[tag].systems if system.hits]
