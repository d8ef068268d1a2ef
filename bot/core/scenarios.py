"""What every game's scenario file has."""

from typing import Annotated

from pydantic import Field

from bot.core.files import Name, Section, Tag
from bot.core.text import escape

MOST_TURNS = 200
MOST_SIDES = 6
LONGEST_NAME = 40  # of a unit
Turns = Annotated[int, Field(ge=1, le=MOST_TURNS)]


class UnitEntry(Section):
    tag: Tag
    name: Name = Field(default="", max_length=LONGEST_NAME)


class ScenarioFile(Section):
    game: str = ""
    name: Name = Field(min_length=1, max_length=60)
    about: Name = Field(default="", max_length=200)
    turns: Turns = 12

    def notes(self) -> list[str]:
        """Lines to show the GM who opens the scenario."""
        return [escape(self.about)] if self.about else []
