"""Reads an order line from left to right: its keywords, its patterns and the units that it names."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Self

from bot.core import names
from bot.core.errors import Ambiguous, Refusal, Unreadable
from bot.core.names import Named, Naming, fold, spelling
from bot.core.readings import FailedReading, Reading, Search
from bot.core.text import code, escape, listed

_WORD = re.compile(r'"[^"]*"|,|[^\s,]+')
_PREPOSITIONS = ("at", "on", "with", "from")


def called(unit: Named) -> str:
    """A unit's tag and name, for a message."""
    return f"**{unit.tag} {escape(unit.name)}**" if unit.name else f"**{unit.tag}**"


@lru_cache(maxsize=512)
def _by_spelling(keywords: tuple[str, ...]) -> dict[str, str]:
    """The keywords by how they are spelt. Of two that are spelt alike, the first is meant."""
    return {fold(keyword) or keyword: keyword for keyword in reversed(keywords)}


class Words[Unit: Named]:
    """A cursor over a line's words. It is true while some are left to read."""

    def __init__(self, line: str, units: Sequence[Unit]) -> None:
        self._units = units
        self._line: list[str] = _WORD.findall(line)
        self._words = self._line  # those still to be read
        self._reading = Reading()
        self._searching = False
        self._own_names: list[Naming[Unit]] = []  # outside a search: the name in `B1 Anvil`, once B1 is read

    def __bool__(self) -> bool:
        return bool(self._words)

    @property
    def rest(self) -> str:
        return " ".join(self._words)

    def one_reading[Result](self, read: Callable[[Self], Result]) -> Result:
        """Parse the whole line with `read`, trying each way of telling names from the words of an order.

        A tag or a keyword wins over a name, if the line makes sense that way. Between names, it asks the player.
        `read` may be called several times, so it must change nothing.
        """

        def attempt(reading: Reading) -> Result | FailedReading:
            self._words, self._reading, self._searching = self._line, reading, True
            try:
                result = read(self)
                self.finish()
            except Refusal as refusal:
                return FailedReading(refusal, len(self._words))
            return result

        return Search(attempt, len(self._line)).result()

    def keyword(self, *options: str) -> str | None:
        """Take the next word or two if they spell one of these."""
        if not self._words:
            return None
        starts = [self._words, self._after_own_name()] if self._own_names else [self._words]
        for words in starts:
            for size in (2, 1):
                joined = "".join(words[:size])
                option = _by_spelling(options).get(fold(joined) or joined)  # bare punctuation folds to nothing
                if option is not None and (size == 1 or "," not in words[:2]):
                    return option if self._take(words[size:]) else None
        return None

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Take the text that a pattern matches next, if it does."""
        rest = self.rest
        if found := pattern.match(rest):
            self._words = _WORD.findall(rest[found.end() :])
        return found

    def is_at_tag(self) -> bool:
        return self._by_tag(self._words) is not None

    def skip_preposition(self) -> None:
        """Skip a word such as `at` or `with`, unless it starts a name, such as At Last."""
        if not self._words or fold(self._words[0]) not in _PREPOSITIONS:
            return
        after, namings = self._words[1:], names.in_full(self._words, self._units)
        if namings and not self._by_tag(after):
            after = self._reading.choose(
                [self._words, after], _ambiguity_question(namings + names.in_full(after, self._units))
            )
        self._words = after

    def unit(self) -> Unit:
        """Read a unit's tag, its name, or the start of just one name."""
        if not self._words:
            raise Unreadable("The line stops where a unit's tag or name should be.")
        tagged = self._by_tag(self._words)
        naming = self._after_tag(tagged) if tagged else self._by_name()
        if len(naming.units) > 1:
            raise Ambiguous(_ambiguity_question([naming]))
        self._words = naming.rest
        return naming.units[0]

    def lone_unit(self) -> Unit:
        """The unit that the whole line names."""
        unit = self.unit()
        self.finish()
        return unit

    def finish(self) -> None:
        """Refuse the line if any words are left over."""
        left = self._after_own_name()
        if "".join(left).strip(".,!"):
            raise Unreadable(f"{code(' '.join(left))} is left over at the end. Put `;` between orders.")

    def _after_own_name(self) -> list[str]:
        """The words that are left, past the last tag's own name if that is next."""
        return next((own.rest for own in self._own_names if self._words == own.said + own.rest), self._words)

    def _take(self, rest: list[str]) -> bool:
        """Read up to `rest` as words of the language, unless this reading has them start a name."""
        is_taken = not names.in_full(self._words, self._units) or self._reading.choose([True, False])
        if is_taken:
            self._words = rest
        return is_taken

    def _unlisted(self, tag: str) -> Unit | None:
        """The unit for a tag that a line may name before it exists. A subclass supplies these."""
        return None

    def _by_tag(self, words: list[str]) -> Naming[Unit] | None:
        """The unit whose tag starts the words. A tag may have a space before its number, as in `BF 1`."""
        spaced = len(words) > 1 and words[0].isalpha() and words[1][0].isdecimal()
        sizes = (1, 2) if spaced else (1,)
        for size in sizes:
            tag = spelling(" ".join(words[:size]))
            known = next((each for each in self._units if each.tag.lower() == tag), None)
            if unit := known or self._unlisted(tag):
                return Naming([unit], words[:size], words[size:])
        return None

    def _after_tag(self, tagged: Naming[Unit]) -> Naming[Unit]:
        """Decide where a naming that starts with a tag ends.

        The tag may stand alone, be followed by its unit's name as in the reports, or be the start of a longer name.
        """
        own_names = names.in_full(tagged.rest, tagged.units)
        longer = [each for each in names.in_full(self._words, self._units) if len(each.said) > len(tagged.said)]
        if not self._searching:
            self._own_names = own_names
            return tagged if own_names or not longer else longer[0]
        # What follows the first tag cannot all be a name, or `B1 launch` would coast a ship named Launch.
        others = [each for each in own_names + longer if each.rest or self._words is not self._line]
        return self._reading.choose([tagged, *others])

    def _by_name(self) -> Naming[Unit]:
        namings = names.in_full(self._words, self._units)
        ends = [naming.rest for naming in namings]
        namings += [naming for naming in names.by_start(self._words, self._units) if naming.rest not in ends]
        if not namings:
            tags = listed((unit.tag for unit in self._units if unit.status == "flying"), 30)
            raise Unreadable(f"No unit is called {code(self._words[0])}. On the table: {tags}.")
        return self._reading.choose(namings, _ambiguity_question(namings)) if len(namings) > 1 else namings[0]


def _ambiguity_question[Unit: Named](namings: Sequence[Naming[Unit]]) -> str:
    """The question to ask when words could name several units."""
    typed = code(" ".join(namings[0].said))
    units = dict.fromkeys(called(unit) for naming in namings for unit in naming.units)
    if len(units) > 1:
        return f"{typed} could be {listed(units)}. Use the tag."
    return f"{typed} could be the name of {listed(units)}, or be partly the order. Use the tag."
