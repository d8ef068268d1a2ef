"""Editing one craft."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.core.edits import Clauses, amount, change
from bot.core.errors import Illegal, Unreadable
from bot.core.hexes import FACINGS, Hex
from bot.core.text import escape, listed
from bot.core.words import Words, called
from bot.games.starfighter.rules.movement import MOVEMENT_POINTS
from bot.games.starfighter.state import Craft, Table

_HEX = re.compile(r"\(? ?(\d{1,3})(?: ?, ?| )(\d{1,3})(?!\d|\.\d) ?\)?")
_LEAST = {"hull": 1, "cannon": 0, "engine": 0}


@dataclass
class Editor:
    """Each clause reads its own values from the line, and says what it changed."""

    table: Table
    craft: Craft
    words: Words[Craft]

    def clauses(self) -> Clauses:
        return {
            "at": self.move,
            "to": self.move,
            "facing": self.face,
            "throttle": self.throttle,
            **{part: partial(self.wear, part) for part in _LEAST},
            "repair": self.repair,
            "kills": partial(self.set, "kills", 0, 999),
            "remove": partial(self.take_off, destroyed=False),
            "destroy": partial(self.take_off, destroyed=True),
            "return": self.come_back,
        }

    def check(self) -> None:
        table, craft = self.table, self.craft
        if craft.side in table.conceded:
            raise Illegal(f"{escape(craft.side)} has conceded.")
        if craft.status in ("flying", "waiting") and table.edge_crossed(craft.at):
            raise Illegal(
                f"{called(craft)} would be at {craft.at}, and the board runs from 1,1 to "
                f"{table.columns},{table.rows}. Place it with `at`."
            )

    def _put(self, field: str, value: object) -> str:
        old = getattr(self.craft, field)
        setattr(self.craft, field, value)
        return change(field, "not set" if old is None else old, value)

    def set(self, field: str, least: int, most: int) -> str:
        return self._put(field, amount(self.words, field, getattr(self.craft, field), least, most))

    def _pick(self, field: str, options: Sequence[str]) -> str:
        if (value := self.words.keyword(*options)) is None:
            raise Unreadable(f"`{field}` is one of {listed(options)}.")
        return self._put(field, value)

    def move(self) -> str:
        if not (found := self.words.match(_HEX)):
            raise Unreadable("`at` needs a column and a row after it, such as `at 8,6`.")
        self.craft.wake = []
        return self._put("at", Hex(int(found[1]), int(found[2])))

    def face(self) -> str:
        return self._pick("facing", FACINGS)

    def throttle(self) -> str:
        if self.table.stage == "throttle":
            raise Illegal("This turn's throttles are still to be chosen.")
        return self._pick("throttle", list(MOVEMENT_POINTS))

    def promote(self) -> str:
        return self._put("star", True)

    def wear(self, part: str) -> str:
        full = getattr(self.craft, part)
        old = full - getattr(self.craft, f"{part}_lost")
        left = amount(self.words, part, old, _LEAST[part], full)
        setattr(self.craft, f"{part}_lost", full - left)
        return f"{change(part, old, left)} of {full}"

    def repair(self) -> str:
        self.craft.hull_lost = self.craft.cannon_lost = self.craft.engine_lost = 0
        return "repaired"

    def take_off(self, *, destroyed: bool) -> str:
        self.words.finish()
        self.craft.status = "destroyed" if destroyed else "withdrawn"
        return "destroyed" if destroyed else "removed"

    def come_back(self) -> str:
        """Put a craft back on the board, or bring it in ahead of its wave."""
        craft = self.craft
        if craft.status == "flying":
            raise Illegal(f"{called(craft)} is already on the board.")
        craft.status, craft.hull_lost, craft.wake = "flying", min(craft.hull_lost, craft.hull - 1), []
        return f"enters with {craft.hull - craft.hull_lost} hull"
