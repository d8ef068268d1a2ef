"""A small war, driven through the game protocol with typed lines and scripted dice.

The Klingons (K) move first, from 0501, and the Kzintis (Z) have their capital at 0513, so both can supply 0507. Other
races join if they are given fleets. Each has 100 EP and no income.
"""

from dataclasses import replace

import pytest

from bot.core.errors import Refusal
from bot.games import GAMES
from bot.games.campaign.ship_lists import write_list
from tests.games.dice_script import DiceScript

GAME = GAMES["campaign"]
RACES = {
    "K": ("Klingon", "Coalition", 501),
    "L": ("Lyran", "Coalition", 1201),
    "Z": ("Kzinti", "Hegemony", 513),
    "R": ("Romulan", "Empire", 1213),
    "G": ("Gorn", "Hegemony", 116),
    "A": ("Andromedan", "Invaders", 1216),
}
CLASSES = {  # counter, command rating and cost
    "B10": ("20(4)/10(2)", 10, "36+8"),
    "DN": ("12/6", 10, 16),
    "DN+": ("12/6", 10, 16),
    "D7C": ("9/5", 9, 9),
    "D7": ("8/4", 8, 8),
    "D5": ("7/4", 6, 5),
    "D5S": ("3-7◆/1-4", 6, 8),
    "DD": ("6/3", 4, 4),
    "F5": ("5/3", 4, 3),
    "FF": ("4/2", 3, 2.5),
    "D5VH": ("6-7(8H)/3-4(4H)", 6, "7+16"),
    "CVH": ("10(8H)/5(4H)", 9, "12+16"),
    "CVL": ("6-8(3)/3-4", 8, "10+6"),
    "CV": ("10(6)/5(3)", 9, "12+12"),
    "MEC": ("6-7■/3-4", 6, 6),
    "EFF": ("2-4■/1-2", 3, 3),
    "TGA": ("8/4", 8, 8),
    "VAP": ("0(6)", 0, "2+12"),
    "SCP+": ("0P(6)", 0, "8+12"),
    "VP": ("0(3)", 0, "1+6"),
    "VP+": ("0(6)", 0, "2+12"),
    "PFP": ("0P", 0, 4),
    "SR": ("3-8T◆/1-4", 8, 13),
    "FAL": ("10✛/3", 8, 10),
    "HDS": ("3-7◆/1-4", 6, 8),
    "LTT": ("5-7/3-4", 6, 5),
    "D5P": ("5-7P◆/2-4P", 6, 10),
    "SCS": ("11-12P(6)/5-6P(3)", 10, "21+12"),
    "POL": ("4/None", 3, 2),
    "MON": ("10-6/5-3", 6, 8),
    "LAV": ("1-4(12)/0-2(6)", 6, "4+12"),
    "LAP": ("1-4P/0-2P", 6, 4),
    "ASC": ("1-4P(12)/0-2P(6)", 6, 16),
    "FRD": ("1-4/None", 0, 10),
    "CONVOY": ("0-6/None", 0, 6),
    "PDU": ("3(6)/None", 0, "4+3"),
    "PDG": ("3(6)/None", 0, None),
    "BS": ("8/4", 6, None),
    "MB": ("12(8H)/6(4H)", 9, None),
    "BATS": ("12(6)◆/6(3)◆", 9, None),
    "SB": ("36(12)◆/18(6)◆", 10, None),
}


def fleet(at, ships, *squadrons, **more):
    return {"at": at, "ships": ships, "squadrons": list(squadrons)} | more


def scenario(races=None, **given):
    """A race's letter gives its fleets, and `races` its other keys. Any other word is a key of the file."""
    entries = []
    for tag, (name, alliance, capital) in RACES.items():
        if tag in "KZ" or tag in given:
            entry = {"name": name, "tag": tag, "alliance": alliance, "ep": 100, "fleets": given.pop(tag, [])}
            entry |= (races or {}).get(tag, {})
            home = {"name": f"{name} Prime", "at": capital, "rank": "capital", "income": entry.pop("income", 0)}
            entries.append(entry | {"worlds": [home, *entry.get("worlds", [])]})
    classes = {code: dict(zip(("factors", "command", "cost"), row, strict=True)) for code, row in CLASSES.items()}
    return {
        "name": "Front",
        "map": [12, 16],
        "classes": classes,
        "groups": {"3CV": "CV+MEC+EFF"},
        "races": entries,
    } | given


class Front:
    def __init__(self, dice=None, other_dice=None, **given):
        """`dice` maps a roll, such as "capture Z", to faces such as "1 1". The rest show `other_dice`."""
        self.state, self.notes = GAME.setup.load(scenario(**given))
        self.script = DiceScript(dice or {}, other_dice)
        self.logged_events, self.rolls = [], []
        self.close()

    @property
    def table(self):
        return self.state.table

    def __getitem__(self, tag):
        return self.table.squadrons.get(tag) or self.table.fleets.get(tag) or self.table.races[RACES[tag][0]]

    def view(self, tag="K"):
        return GAME.view(self.state, {RACES[tag[0].upper()][0]})

    def read(self, line):
        return GAME.orders.read(self.view(), line)

    def orders(self, *lines):
        drafts = {}
        for order in map(self.read, lines):
            side = order.unit[0]
            drafts[side] = GAME.orders.add_order(self.view(side), self.table.stage, drafts.get(side, []), order)
        return [order for draft in drafts.values() for order in draft]

    def close(self, *lines):
        """With no lines, nothing moves or reacts, the best force fights at intensity 2, and losses are spread."""
        dice = self.script.dice()
        self.logged_events += GAME.rules.resolve(self.state, self.orders(*lines), dice)
        self.rolls += dice.rolls
        return self

    def until(self, stage):
        while self.table.stage != stage:
            assert not self.table.over
            self.close()
        return self

    def do(self, stage, *lines):
        return self.until(stage).close(*lines)

    def turn(self, number):
        """On to that turn's production."""
        while self.table.turn < number:
            self.close()
        return self.until("production")

    def refusal(self, stage, *lines):
        """Of the last line."""
        self.until(stage).orders(*lines[:-1])
        with pytest.raises(Refusal) as refused:
            self.orders(*lines)
        return str(refused.value)

    def dealt(self, *forces, **damage):
        """Roll a round, and put this damage on each lead fleet in place of what was rolled."""
        combatants = self.do("forces", *forces).table.combatants
        combatants |= {
            lead: replace(combatant, damage_to_take=damage.get(lead, 0)) for lead, combatant in combatants.items()
        }
        return self

    def edit(self, *lines):
        for line in lines:
            assert GAME.editing.apply(self.state, line, None)
        return self

    def ships(self, tag):
        return write_list(self.table, self[tag].ships, self[tag].race) if tag in self.table.fleets else None

    def shown(self, tag):
        """As an export gives it."""
        return next(unit for unit in GAME.display.export(self.view())["units"] if unit["tag"] == tag)

    def asked(self):
        return [decision.unit for decision in GAME.rules.decisions(self.state) if not decision.forced]

    def events(self, kind):
        return [each.event for each in self.logged_events if isinstance(each.event, kind)]


def battle(ours, theirs, *squadrons, **given):
    """K1 and Z1, both in supply, about to choose their forces."""
    return Front(K=[fleet(507, ours, *squadrons)], Z=[fleet(507, theirs)], **given).until("forces")
