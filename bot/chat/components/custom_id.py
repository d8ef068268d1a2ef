"""The id of a button, menu or modal. It carries all that its handler needs, so it works after any restart."""

from dataclasses import dataclass
from typing import Self

LONGEST_ID = 100  # Discord's limit, for a menu's values too


@dataclass(frozen=True, slots=True)
class CustomId:
    """Written as `action:match:wait:argument:text:text`. That must not change, since posted buttons hold it.

    `argument` and `texts` are the action's own arguments, and its handler names them.
    """

    action: str  # a key of `handlers.routes.HANDLERS`
    match: int  # the id of the game that it was made for
    wait: int = 0  # the number of the wait that it was made in
    argument: int = 0
    texts: tuple[str, str] = ("", "")  # only the second may hold a colon

    def __str__(self) -> str:
        return ":".join(map(str, (self.action, self.match, self.wait, self.argument, *self.texts)))

    @classmethod
    def parse(cls, written: str) -> Self:
        action, match, wait, argument, first, second = written.split(":", 5)
        return cls(action, int(match), int(wait), int(argument), (first, second))
