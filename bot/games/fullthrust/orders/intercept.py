"""`intercept`: an escort meets a group that attacks its charge, at the end of step 3A."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Choice, Order
from bot.core.text import listed
from bot.core.words import called
from bot.games.fullthrust.notation import Words, other_unit
from bot.games.fullthrust.orders.base import UnitOrder, line_of
from bot.games.fullthrust.orders.checks import why_not_on_guard
from bot.games.fullthrust.orders.draft import with_order
from bot.games.fullthrust.orders.hold import Hold
from bot.games.fullthrust.rules.interception import blocked_by, drive_off_pool, intruders
from bot.games.fullthrust.state import Stance, Table
from bot.games.fullthrust.units import Group


@dataclass(frozen=True, slots=True)
class Intercept(UnitOrder[Group]):
    target: str | None  # None is the strongest attacker, whoever that turns out to be
    stance: Stance
    kind = "intercept"
    answers = ("intercepts",)
    verbs = {Group: ("intercept",)}

    @classmethod
    def read(cls, escort: Group, words: Words, verb: str) -> Order:
        stance, target = _read_stance(words), None
        if stance is None and words:
            target = other_unit(words, escort, Group, friend=False).tag
            stance = _read_stance(words)
        if stance is None:
            raise Unreadable(
                f"End with the stance: `{escort.tag} intercept {target or '<group>'} pursue` or `drive-off`."
            )
        return cls(escort.tag, target, stance)

    def __str__(self) -> str:
        return line_of(self.unit, "intercept", self.target, self.stance)

    def add_order(self, table: Table, stage: str, escort: Group, draft: Sequence[Order]) -> list[Order]:
        if why := why_not_on_guard(escort):
            raise Illegal(f"{called(escort)} can't intercept: it {why}.")
        tags = [group.tag for group in sorted(intruders(table, escort), key=lambda group: -group.strength)]
        if not tags or self.target not in (None, *tags):
            raise Illegal(
                f"{called(escort)} may intercept only a close attack or a dogfight aimed at its charge, "
                f"{escort.charge}: {listed(tags) or 'there is none'}."
            )
        return with_order(draft, replace(self, target=self.target or tags[0]))

    def describe(self, table: Table) -> str:
        escort, attackers = table.groups[self.unit], table.groups[self.target or ""].strength
        instead = ", in place of its attack" if escort.attack else ""
        if self.stance == "pursue":
            blocked = min(attackers, blocked_by(escort))
            return f"blocks {blocked} of {attackers}, and leaves its charge to dogfight{instead}"
        mean = min(attackers, drive_off_pool(escort).mean)
        return f"drives off ≈{mean:.0f} of {attackers}, and stays with its charge{instead}"

    @classmethod
    def choices(cls, table: Table, stage: str, escort: Group, draft: Sequence[Order]) -> Iterator[Choice]:
        for group in intruders(table, escort):
            yield Choice(cls(escort.tag, group.tag, "pursue"), "Intercept")
            yield Choice(cls(escort.tag, group.tag, "drive-off"), "Intercept")
        yield Choice(Hold(escort.tag, by_ship=False), "Intercept")


def _read_stance(words: Words) -> Stance | None:
    if words.keyword("pursue"):
        words.keyword("to destroy")
        return "pursue"
    return "drive-off" if words.keyword("drive-off") else None
