"""Editing a fighter group or an ordnance marker."""

from functools import partial

from bot.core.edits import Clauses
from bot.core.errors import Illegal
from bot.core.text import listed
from bot.core.words import called
from bot.games.fullthrust.edits.editor import MOST_VELOCITY, Editor
from bot.games.fullthrust.notation import other_unit
from bot.games.fullthrust.rules.flight import can_carry, free_hangars
from bot.games.fullthrust.rules.setup import full_factors
from bot.games.fullthrust.units import GROUP_SIZE, Group, Marker, Ship


class GroupEditor(Editor[Group]):
    def clauses(self) -> Clauses:
        own: Clauses = {
            "velocity": partial(self.set, "velocity", 0, MOST_VELOCITY),
            "strength": self.strength,
            "aboard": self.land,
            "spend": self.spend,
            "reload": self.reload,
            "return": self.return_to_play,
        }
        if full := full_factors(self.unit, self.table.options):
            own["attacks"] = partial(self.set, "factors", 0, full, "attacks")
        return super().clauses() | own

    def _other_parts(self) -> list[Group]:
        """The other flying parts of a split group."""
        whole = self.unit.part_of or self.unit.tag
        return [
            each for each in self.table.flying_groups() if whole in (each.tag, each.part_of) and each is not self.unit
        ]

    def _put_in_flight(self) -> None:
        group, carrier = self.unit, self.table.ships[self.unit.carrier]
        group.status, group.at, group.wake = "flying", carrier.at, []
        group.heading, group.velocity = carrier.course * 30 % 360, carrier.velocity

    def move(self) -> str:
        """Move the group, out of its hangar, away from its charge or out of its dogfight."""
        group = self.unit
        leaving = ""
        if group.status == "aboard":
            leaving = ", leaving its hangar"
            self._put_in_flight()
        elif group.dogfight:
            leaving = ", leaving its dogfight"
        elif group.charge:
            leaving = ", leaving its charge"
        group.charge, group.dogfight, group.skirmish = None, None, False
        return super().move() + leaving

    def strength(self) -> str:
        return self.set("strength", 1, GROUP_SIZE - sum(part.strength for part in self._other_parts()))

    def land(self) -> str:
        """Put the group in a ship's hangar. It may launch again at once, and is not re-armed."""
        group, ship = self.unit, other_unit(self.words, self.unit, Ship, friend=True)
        if group.part_of or self._other_parts():
            raise Illegal(f"{called(group)} is split until the turn ends.")
        hangars = (
            free_hangars(self.table, ship) if ship.status == "flying" and can_carry(self.table, group, ship) else []
        )
        if not hangars:
            raise Illegal(f"{called(ship)} has no empty hangar for it.")
        group.status, group.carrier, group.hangar = "aboard", ship.tag, hangars[0].label
        group.ready_turn, group.wake = self.table.turn, []
        self.battle.sealed[group.side].missions.pop(group.tag, None)
        return f"aboard {ship.tag}"

    def spend(self) -> str:
        """Use up one piece of ordnance."""
        group = self.unit
        store = self.words.store(group)
        if store is None or store not in group.stores:
            raise Illegal(f"Name ordnance that {called(group)} has left: {listed(group.stores) or 'there is none'}.")
        group.used = group.used | {store: group.used.get(store, 0) + 1}
        return f"1 {store} spent"

    def reload(self) -> str:
        group = self.unit
        group.factors, group.used, group.failures = full_factors(group, self.table.options), {}, 0
        group.ready_turn = self.table.turn
        return "re-armed"

    def return_to_play(self) -> str:
        """Put a lost group back in flight, where it was last seen or else at its carrier."""
        group = self.unit
        room = GROUP_SIZE - sum(part.strength for part in self._other_parts())
        if group.status in ("flying", "aboard"):
            raise Illegal(f"{called(group)} is already in play.")
        if group.part_of or not room:
            raise Illegal(f"{called(group)} is split until the turn ends. Set the `strength` of the part that flies.")
        if not group.wake:
            self._put_in_flight()
        group.status, group.strength = "flying", min(room, group.strength or 1)
        group.charge, group.dogfight, group.attack = None, None, None
        return f"returns with strength {group.strength}"


class MarkerEditor(Editor[Marker]):
    def clauses(self) -> Clauses:
        steering: Clauses = {"course": partial(self.set, "course", 1, 12)} if self.unit.type == "missile" else {}
        return super().clauses() | {"strength": partial(self.set, "strength", 1, self.unit.size)} | steering
