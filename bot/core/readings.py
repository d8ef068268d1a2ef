"""A backtracking search over the ways to parse a line, since a unit's name may also be words of an order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.core.errors import Ambiguous, Refusal

# Forks multiply, so both the readings of a line and the words in all of them are limited.
MOST_READINGS = 24
MOST_WORDS = 600


@dataclass(frozen=True, slots=True)
class Fork:
    """A point at which a line can be read in several ways."""

    options: int
    question: str  # asked if an option after the first makes sense; with none, those are only fallbacks


class Reading:
    """One way through a line's forks: the given picks, and from there on the first option."""

    def __init__(self, picks: Sequence[int] = ()) -> None:
        self.picks = list(picks)
        self.forks: list[Fork] = []

    def choose[Option](self, options: Sequence[Option], question: str = "") -> Option:
        """Record a fork, and return the option that this reading takes at it."""
        if len(options) == 1:
            return options[0]
        index = len(self.forks)
        self.forks.append(Fork(len(options), question))
        if index == len(self.picks):
            self.picks.append(0)
        return options[self.picks[index]]


@dataclass(frozen=True, slots=True)
class FailedReading:
    """A reading that was refused, and how far short of the line's end it stopped."""

    refusal: Refusal
    words_left: int


class Search[Result]:
    """Calls `attempt` with each reading of a line that needs to be tried."""

    def __init__(self, attempt: Callable[[Reading], Result | FailedReading], words: int) -> None:
        self._attempt = attempt
        self._readings_left = min(MOST_READINGS, 1 + MOST_WORDS // (words + 1))

    def result(self) -> Result:
        """The one result that the line can have, or else the refusal of the reading that got furthest."""
        outcome = self._best([])
        if isinstance(outcome, FailedReading):
            raise outcome.refusal
        return outcome

    def _best(self, picks: list[int]) -> Result | FailedReading:
        """The best outcome of all the readings that start with these picks."""
        self._readings_left -= 1
        if self._readings_left < 0:
            raise Ambiguous("That line has too many names that can be read in two ways. Use tags alone.")
        reading = Reading(picks)
        best = self._attempt(reading)
        for index in reversed(range(len(picks), len(reading.forks))):
            fork = reading.forks[index]
            for pick in range(1, fork.options):
                if fork.question or isinstance(best, FailedReading):
                    best = _better(best, self._best([*reading.picks[:index], pick]), fork)
        return best


def _better[Result](first: Result | FailedReading, other: Result | FailedReading, fork: Fork) -> Result | FailedReading:
    """The outcome to keep, of two readings that part at `fork`. Raises `Ambiguous` if the player must choose."""
    if isinstance(other, FailedReading):
        further = isinstance(first, FailedReading) and other.words_left < first.words_left and not fork.question
        return other if further else first
    # Even if the first makes no sense, it may be a slip in an order for that unit.
    if fork.question and other != first:
        raise Ambiguous(fork.question)
    return other
