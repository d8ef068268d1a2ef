"""Keeping a side's ships together: who leads each squadron, and where each ship should end its move."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.fullthrust.ai.estimates import ShipEstimate
from bot.games.fullthrust.ai.vectors import to_complex
from bot.games.fullthrust.orders.move import Move
from bot.games.fullthrust.rules.movement import plot

FIGHTING_RANGE = 10  # where an armed ship likes the enemy to be
SQUADRON = 30  # ships further than this from a leader follow another


@dataclass(slots=True)
class Formation:
    """A side's ships, and where each will end as far as has been decided."""

    ships: dict[str, ShipEstimate]
    ends: dict[str, complex]
    squadrons: dict[str, list[ShipEstimate]]  # by the tag of each member, with the leader first

    @classmethod
    def of(cls, ships: Sequence[ShipEstimate]) -> Formation:
        """Form squadrons, each led by its heaviest guns. A ship that is unarmed or adrift is left out."""
        formation = cls({each.ship.tag: each for each in ships}, {each.ship.tag: each.coasts_to for each in ships}, {})
        squadrons: list[list[ShipEstimate]] = []
        for me in sorted(ships, key=lambda each: -each.firepower[0][FIGHTING_RANGE]):
            if me.thrust and (me.armed or me.guards):
                squadron = next((each for each in squadrons if abs(each[0].at - me.at) <= SQUADRON), None)
                if squadron is None:
                    squadron = []
                    squadrons.append(squadron)
                squadron.append(me)
                formation.squadrons[me.ship.tag] = squadron
        return formation

    def set_move(self, move: Move) -> None:
        """Record where a move takes its ship."""
        self.ends[move.unit] = to_complex(plot(self.ships[move.unit].ship, move)[-1])

    def moving_order(self, tag: str) -> tuple[bool, bool]:
        """A sort key for moving: leaders first and escorts last, so that each knows where its guide will be."""
        return tag not in self.squadrons or self.squadrons[tag][0].ship.tag != tag, self.ships[tag].guards

    def station(self, me: ShipEstimate) -> complex | None:
        """Where a ship should end, if it is in company.

        An escort keeps by the best ship near it, the rest by their leader, and the leader in their midst.
        """
        squadron = self.squadrons.get(me.ship.tag, [])
        if len(squadron) < 2:
            return None
        wards = [each for each in squadron if not each.guards] if me.guards else []
        if wards:
            return self.ends[max(wards, key=lambda each: each.ship.points / (12 + abs(each.at - me.at))).ship.tag]
        if squadron[0] is me:
            return sum(each.coasts_to for each in squadron) / len(squadron)
        return self.ends[squadron[0].ship.tag]
