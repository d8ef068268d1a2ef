"""An order line as words, read from the left, with the names of units in it."""

import re
from collections.abc import Sequence
from typing import Generic, Protocol, TypeVar

from bot.core.errors import Ambiguous, Unreadable
from bot.core.text import code, escape, listed, tidy

_WORD = re.compile(r'"[^"]*"|,|[^\s,]+')
_NOISE = re.compile(r"""[\s"'.,:-]""")
_LONGEST_NAME = 8  # words
_PREPOSITIONS = ("at", "on", "with", "from")


class Named(Protocol):
    @property
    def tag(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def status(self) -> str: ...


Unit = TypeVar("Unit", bound=Named)


def fold(name: str) -> str:
    """Unlike `text.letters` it keeps signs, which mean something in an order: `+2` is not `2`."""
    return _NOISE.sub("", name).casefold()


def called(unit: Named) -> str:
    """A unit's tag and name, for a message."""
    return f"**{unit.tag} {escape(unit.name)}**" if unit.name else f"**{unit.tag}**"


class Words(Generic[Unit]):
    def __init__(self, line: str, units: Sequence[Unit], *, echoes: bool = True) -> None:
        self._units = units
        self._echoes = echoes  # whether a unit's name may follow its tag, as the reports print it
        self._words: list[str] = _WORD.findall(line)

    def __bool__(self) -> bool:
        return bool(self._words)

    @property
    def rest(self) -> str:
        return " ".join(self._words)

    def keyword(self, *options: str) -> str | None:
        """Take the next word or two if they spell one of these."""
        for size in (2, 1):
            spelt = fold("".join(self._words[:size])) or "".join(self._words[:size])
            for option in options:
                if spelt == (fold(option) or option) and (size == 1 or "," not in self._words[:2]):
                    del self._words[:size]
                    return option
        return None

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        rest = self.rest
        if found := pattern.match(rest):
            self._words = _WORD.findall(rest[found.end() :])
        return found

    def skip_preposition(self) -> None:
        """Unless it starts a name, such as At Last."""
        if self._words and fold(self._words[0]) in _PREPOSITIONS and not self._namesakes():
            del self._words[0]

    def unit(self) -> Unit:
        """A tag, a name, or the start of just one name."""
        if not self._words:
            raise Unreadable("The line stops where a unit's tag or name should be.")
        unit = self._by_tag(1) or self._by_name() or self._by_tag(2) or self._by_start()
        if self._echoes and unit.name:
            self._take(fold(tidy(unit.name)))
        return unit

    def lone_unit(self) -> Unit:
        """The unit that the whole line names."""
        unit = self.unit()
        self.finish()
        return unit

    def finish(self) -> None:
        if self.rest.strip(" .,!"):
            raise Unreadable(f"{code(self.rest)} is left over at the end. Put `;` between orders.")

    def _take(self, folded: str) -> bool:
        for size in range(1, _LONGEST_NAME + 1):
            if fold("".join(self._words[:size])) == folded:
                del self._words[:size]
                return True
        return False

    def _unlisted(self, tag: str) -> Unit | None:
        """A unit that a line may name before it exists."""
        return None

    def _by_tag(self, size: int) -> Unit | None:
        tag = fold("".join(self._words[:size]))
        if unit := next((each for each in self._units if each.tag.lower() == tag), None) or self._unlisted(tag):
            del self._words[:size]
        return unit

    def _by_name(self) -> Unit | None:
        found = self._namesakes()
        return self._only(*found) if found else None

    def _namesakes(self) -> tuple[list[Unit], int] | None:
        """The units that the next words name in full, and how many words that takes."""
        names = [(fold(tidy(unit.name)), unit) for unit in self._units if unit.name]
        for size in range(min(_LONGEST_NAME, len(self._words)), 0, -1):
            spelt = fold("".join(self._words[:size]))
            if fold(self._words[size - 1]) and (units := [unit for name, unit in names if name == spelt]):
                return units, size
        return None

    def _by_start(self) -> Unit:
        start = fold(self._words[0])
        units = [unit for unit in self._units if fold(tidy(unit.name)).startswith(start)]
        if len(start) < 3 or not units:
            tags = listed((unit.tag for unit in self._units if unit.status == "flying"), 30)
            raise Unreadable(f"No unit is called {code(self._words[0])}. On the table: {tags}.")
        return self._only(units, 1)

    def _only(self, units: Sequence[Unit], size: int) -> Unit:
        if len(units) > 1:
            typed = code(" ".join(self._words[:size]))
            raise Ambiguous(f"{typed} could be {listed(map(called, units))}. Use the tag.")
        del self._words[:size]
        return units[0]
