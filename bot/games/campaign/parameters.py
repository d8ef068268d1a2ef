"""The figures for the economy, combat and victory, which a scenario may change. The defaults are the rulebook's."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.core.files import Section

# Quarters add up exactly as floats.
Points = Annotated[float, Field(ge=0, le=10_000, multiple_of=0.25)]
Percent = Annotated[float, Field(ge=0, le=100)]
RATINGS = range(2, 9)  # the sums of two intensities


Row = tuple[Percent, Percent, Percent, Percent, Percent, Percent]
COMBAT_TABLE: dict[int, Row] = {  # the percentage of ComPot scored on faces 1 to 6, by rating (CW-15)
    2: (15, 15, 20, 20, 25, 25),
    3: (15, 20, 20, 25, 25, 30),
    4: (20, 20, 25, 25, 30, 30),
    5: (20, 25, 25, 30, 30, 35),
    6: (25, 25, 30, 30, 35, 35),
    7: (25, 30, 30, 35, 35, 40),
    8: (30, 30, 35, 35, 40, 40),
}


class Economy(Section):
    capital: Points = 10
    major: Points = 5
    minor: Points = 3
    province: Points = 2
    captured: float = Field(default=0.5, ge=0, le=1)  # the share that a captured place pays
    repair: Points = 0.5  # for each point of a cripple's defence
    pf: Points = 1
    support: Points = 0.5  # a turn, for each adopted or expeditionary ship
    supported_ships: int = Field(default=12, ge=0, le=100)
    supply_range: int = Field(default=6, ge=1, le=12)


class Combat(Section):
    table: dict[int, Row] = Field(
        default_factory=COMBAT_TABLE.copy,
        validate_default=True,
    )
    directed: int = Field(default=2, ge=1, le=10)  # damage for each point of defence
    rounds: int = Field(default=6, ge=1, le=20)
    squadrons: int = Field(default=3, ge=1, le=10)  # of fighters, in a battle force
    capture: int = Field(default=2, ge=0, le=12)  # on 2d6, at most
    pf: int = Field(default=2, ge=1, le=6)  # a PF's attack and defence

    @model_validator(mode="after")
    def _whole_table(self) -> Self:
        if set(self.table) != set(RATINGS):
            raise ValueError("the table needs one row for each battle intensity rating, from 2 to 8")
        return self


class Victory(Section):
    capital: Points = 10
    major: Points = 4
    minor: Points = 2
    base: Points = 3
    ship: Points = 0.25
    target: Points | None = None  # reaching it, and leading, wins early
