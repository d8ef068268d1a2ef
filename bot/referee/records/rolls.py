"""A roll as it is logged, for reading one back out of somebody's file."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import BaseModel, Field, StrictInt, model_validator

from bot.core.dice import Identity
from bot.referee.match_info import Count
from bot.referee.play.house_rolls import MOST

Word = Annotated[str, Field(max_length=200)]
Table = Annotated[list[Annotated[int, Field(ge=-1000, le=1000)]], Field(min_length=6, max_length=6)]


class LoggedRoll(BaseModel):
    turn: Count
    step: Word
    purpose: Word
    unit: Word
    mount: Word
    occurrence: int
    side: Word | None = None
    faces: list[StrictInt] = Field(fail_fast=True)
    sides: int = Field(ge=2, le=MOST)
    rerolls: bool
    scores: Table | None = None  # by face, unless the pips are read as they fall
    reroll_scores: Table | None = None
    hash: Word
    audience: list[Word] | None = None  # the sides that saw it, if it was hidden from the rest

    @model_validator(mode="after")
    def _scores_are_for_a_d6(self) -> Self:
        if self.scores and self.sides != 6:
            raise ValueError("only a six-sided die has scores")
        return self

    @property
    def identity(self) -> Identity:
        return Identity(self.turn, self.step, self.purpose, self.unit, self.mount, self.occurrence)

    @property
    def is_possible(self) -> bool:
        return all(1 <= face <= self.sides for face in self.faces)

    def throws(self) -> Iterator[tuple[int, int, int]]:
        """Each face, after its die's place in the pool and its re-roll depth."""
        die = depth = 0
        for face in self.faces:
            yield die, depth, face
            die, depth = (die, depth + 1) if self.rerolls and face == 6 else (die + 1, 0)
