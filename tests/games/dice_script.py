"""Dice that a test writes out. Each must be thrown, and no other may be unless the test says what it shows."""

from typing import ClassVar

import pytest

from bot.core.dice import Dice


class DiceScript:
    made_in_this_test: ClassVar[list[DiceScript]] = []

    def __init__(self, faces, others=None):
        """`faces` maps a roll, such as "fire B1", to faces such as "2 6". They serve again in later turns.

        `others` is the face of every die that is not listed.
        """
        self.faces = {roll: [int(face) for face in text.split()] for roll, text in faces.items()}
        self.others = others
        self.unused = {(roll, die) for roll, listed in self.faces.items() for die in range(len(listed))}
        self.made_in_this_test.append(self)

    def dice(self):
        return Dice(lambda identity, die, depth: self.face(self.name(identity), die))

    def name(self, identity):
        return f"{identity.purpose} {identity.unit}"

    def face(self, roll, die):
        if die < len(self.faces.get(roll, ())):
            self.unused.discard((roll, die))
            return self.faces[roll][die]
        assert self.others, f"die {die + 1} of {roll!r} is not scripted"
        return self.others


@pytest.fixture(autouse=True)
def every_scripted_die_is_thrown():
    DiceScript.made_in_this_test.clear()
    yield
    unused = [f"die {die + 1} of {roll!r}" for script in DiceScript.made_in_this_test for roll, die in script.unused]
    assert not unused, f"scripted but never thrown: {sorted(unused)}"
