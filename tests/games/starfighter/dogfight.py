"""A small mission, driven through the game protocol with typed lines and scripted dice.

A tag's first letter gives its side. Unless a test loads the dice, craft move in the order given, nobody is a Star,
and throttles are high. In an odd column, the hex to the NE is in the same row; in an even
column, the hex to the SE is.
"""

from bot.core.game import Question
from bot.core.orders import Doctrine
from bot.core.text import plain
from bot.games import GAMES
from tests.games.dice_script import DiceScript

GAME = GAMES["starfighter"]
SIDES = {"B": "Blue", "R": "Red", "G": "Green"}


def craft(tag, column, row, facing="N", **more):
    return {"tag": tag, "at": (column, row), "facing": facing, "star": False} | more


class DogfightDice(DiceScript):
    def name(self, identity):
        roll = super().name(identity)
        return f"{roll} #{identity.occurrence}" if identity.occurrence else roll


class Dogfight:
    def __init__(self, *entries, dice=None, **settings):
        """`dice` maps a roll, such as "fire B1", to faces such as "2 6". "initiative B1 #1" is the first re-roll."""
        sides = [
            {"name": side, "craft": own}
            for letter, side in SIDES.items()
            if (own := [entry for entry in entries if entry["tag"][0] == letter])
        ]
        self.table, _ = GAME.setup.load({"name": "Dogfight", "sides": sides} | settings)
        self.script = DogfightDice(dice or {})
        for place, entry in enumerate(entries, 1):
            self.script.faces.setdefault(f"initiative {entry['tag']}", [place])
        self.logged_events, self.rolls = [], []
        self.close()

    def __getitem__(self, tag):
        return self.table.craft[tag]

    @property
    def view(self):
        return GAME.view(self.table, {"Blue"})

    def order(self, line):
        return GAME.orders.add_order(self.view, self.table.stage, [], GAME.orders.read(self.view, line))[-1]

    def close(self, *lines):
        """Close one stage. A craft with no line keeps its throttle, flies straight or holds its fire."""
        dice = self.script.dice()
        self.logged_events += GAME.rules.resolve(self.table, [self.order(line) for line in lines], dice)
        self.rolls += dice.rolls
        return self

    def until(self, stage):
        while self.table.stage != stage and not self.table.over:
            self.close()
        return self

    def shoot(self, *lines, **throttles):
        """Go straight to the shooting, with every craft where it is."""
        self.until("throttle").close(*(f"{tag} throttle {setting}" for tag, setting in throttles.items()))
        self.table.stage, self.table.to_move = "fire", []
        return self.close(*lines)

    def asked(self):
        return [decision.unit for decision in GAME.rules.decisions(self.table) if not decision.forced]

    def suggested(self, tag, **doctrine):
        question = Question(self.view, self.table.stage, [tag], [], Doctrine({"": doctrine}))
        return str(next(GAME.pilots["doctrine"](question)))

    def events(self, kind):
        return [each.event for each in self.logged_events if isinstance(each.event, kind)]

    def told(self):
        texts = [GAME.display.narrate(self.view, each.event) for each in self.logged_events]
        return plain("\n".join(line for text in texts for line in (text.outcome, *text.working)))
