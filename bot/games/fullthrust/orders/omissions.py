"""Carrying out what can be of a line, when a weapon or a target that it names is no longer available."""

from collections.abc import Callable, Iterable, Sequence

from bot.core.errors import Illegal
from bot.core.text import code


class Unavailable(Illegal):
    """One part of a line is illegal only as things now stand, so the rest of it is worth trying."""

    def __init__(self, why: str, options: Callable[[], str] | None = None, *, cause: str = "") -> None:
        """`cause` is a clause that blames just that part, for use when the rest of the line goes ahead."""
        super().__init__(why)
        self.why, self._options, self.cause = why, options, cause

    def __str__(self) -> str:
        # What could be done instead is slow to work out, and is wanted only if the whole line is refused.
        return f"{self.why} {self._options()}" if self._options else self.why


def legal_parts[Part](
    parts: Iterable[Part], check: Callable[[Sequence[Part]], object]
) -> tuple[list[Part], dict[Part, Illegal]]:
    """The parts that are legal together, first come first served, and the reason against each of the others."""
    kept: list[Part] = []
    reasons: dict[Part, Illegal] = {}
    for part in parts:
        try:
            check([*kept, part])
        except Illegal as refusal:
            reasons[part] = refusal
        else:
            kept.append(part)
    return kept, reasons


def omission(reasons: Iterable[tuple[str, Illegal | str]]) -> str:
    """For `Order.omitted`, from the words of each part that was left out and its reason."""
    by_reason: dict[str, list[str]] = {}
    for words, reason in reasons:
        why = reason.why if isinstance(reason, Unavailable) else str(reason)
        by_reason.setdefault(why, []).append(words)
    return " ".join(f"{code(', '.join(parts))} is left out. {reason}" for reason, parts in by_reason.items())
