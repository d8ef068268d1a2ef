"""The protocol for a game to which players bring their own fleets. It changes a state only before the start."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol


@dataclass(frozen=True, slots=True)
class Pickable:
    """A design or a ship that can be picked."""

    name: str
    detail: str
    uploaded: bool  # or else bundled


@dataclass(frozen=True, slots=True)
class AddResult:
    """What came of adding a file or some picks to a fleet."""

    lines: list[str]
    pick: bool = False  # nothing was added, and the player is to choose


class Fleets[State](Protocol):
    """What the `/fleet` commands ask of a game.

    Each change returns lines that say what was understood. A method that only reads is given `Game.known_to`'s state.
    """

    def open(self, sides: int, points: int | None, turns: int) -> State:
        """A battle whose sides have no units yet."""

    def add(self, state: State, side: str, source: bytes | str | None, picks: str | None) -> AddResult:
        """Add ships from a file or a pasted code, or by picks. A file's designs can be picked until the start."""

    def offers(self, state: State, side: str) -> list[Pickable]:
        """What a side can pick, the newest first."""

    def complete_picks(self, state: State, side: str, typed: str) -> list[str]:
        """Autocomplete a list of picks."""

    def remove(self, state: State, tags: Sequence[str]) -> list[str]:
        """Take these ships out of their fleets."""

    def allow(self, state: State, tags: Sequence[str] | None) -> list[str]:
        """Let these units, or all, play without whatever the game does not support."""

    def change_loadout(self, state: State, tag: str, text: str) -> list[str]:
        """Change a unit's load-out."""

    def complete_loadout(self, state: State, tag: str, typed: str) -> list[str]:
        """Autocomplete a load-out."""

    def describe(self, state: State, side: str) -> list[str]:
        """A side's points, and the details of its ships."""

    def export(self, state: State, side: str) -> tuple[str, list[str]]:
        """The side's survivors as they are now, in TOML that `add` reads back, and what to say of them."""

    def briefing(self, state: State) -> list[str]:
        """What the board says about fleets, until the start."""

    def close(self, state: State) -> list[str]:
        """Settle the fleets at the start, and say what all should know. Refuses if the battle cannot start."""

    def check(self, source: bytes, catalogues: Sequence[bytes]) -> tuple[list[str], dict[str, Any]]:
        """What a file holds, in words and as JSON."""
