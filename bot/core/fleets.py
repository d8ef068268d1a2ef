"""The protocol for a game to which players bring their own fleets. It changes a state only before the start."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol


@dataclass(frozen=True, slots=True)
class Offer:
    """A design or a ship that can be picked."""

    name: str
    detail: str
    uploaded: bool  # or else bundled


@dataclass(frozen=True, slots=True)
class Receipt:
    lines: list[str]
    pick: bool = False  # nothing was added, and the player is to choose


class Fleets[State](Protocol):
    """Each change answers with lines that say what was understood. What only reads is given `Game.known_to`'s state."""

    def open(self, sides: int, points: int | None, turns: int) -> State:
        """A battle whose sides have no units yet."""

    def add(self, state: State, side: str, source: bytes | str | None, picks: str | None) -> Receipt:
        """`source` is a file or a pasted code. Its designs stay on offer to that side until the start."""

    def offers(self, state: State, side: str) -> list[Offer]:
        """The newest first."""

    def complete_picks(self, state: State, side: str, typed: str) -> list[str]: ...

    def remove(self, state: State, tags: Sequence[str]) -> list[str]: ...

    def allow(self, state: State, tags: Sequence[str] | None) -> list[str]:
        """Let these units, or all, play without whatever the game does not support."""

    def load(self, state: State, tag: str, text: str) -> list[str]:
        """Change a unit's load-out."""

    def complete_load(self, state: State, tag: str, typed: str) -> list[str]: ...

    def describe(self, state: State, side: str) -> list[str]: ...

    def export(self, state: State, side: str) -> tuple[str, list[str]]:
        """The side's survivors as they are now, in TOML that `add` reads back, and what to say of them."""

    def briefing(self, state: State) -> list[str]:
        """For the board, until the start."""

    def close(self, state: State) -> list[str]:
        """Refuse if the battle cannot start. Otherwise forget what was not picked, and say what all should know."""

    def check(self, source: bytes, catalogues: Sequence[bytes]) -> tuple[list[str], dict[str, Any]]:
        """What a file holds, in words and as JSON."""
