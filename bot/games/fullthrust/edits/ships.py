"""Editing a ship: where it is, how it moves, and its hull and armour."""

import re
from functools import partial

from bot.core.edits import Clauses, amount, change
from bot.core.errors import Illegal
from bot.core.text import listed
from bot.core.words import called
from bot.games.fullthrust.edits.editor import MOST_POINTS, MOST_VELOCITY
from bot.games.fullthrust.edits.systems import SystemsEditor
from bot.games.fullthrust.fleets.descriptions import with_slashes
from bot.games.fullthrust.fleets.fighter_loadouts import read_fighter_loadout
from bot.games.fullthrust.fleets.limits import MOST_UNITS, TOO_MANY
from bot.games.fullthrust.fleets.placing import embark
from bot.games.fullthrust.rules.flight import free_hangars
from bot.games.fullthrust.rules.setup import fit_to_options

_LAYERS = re.compile(r"\d{1,3}(?:/\d{1,3})+")
_REST = re.compile(".*")


class ShipEditor(SystemsEditor):
    def helm(self) -> Clauses:
        """The clauses that set how the ship is moving."""
        drift: Clauses = {} if self.unit.drift is None else {"drift": partial(self.set, "drift", 0, 359)}
        return {
            "course": self.course,
            "facing": self.facing,
            "velocity": partial(self.set, "velocity", 0, MOST_VELOCITY),
            **drift,
        }

    def clauses(self) -> Clauses:
        living: Clauses = {"biomass": self.hull, "consumed": self.consumed} if self.unit.traits.has_biomass else {}
        own: Clauses = {
            "hull": self.hull,
            "armour": self.armour,
            "armor": self.armour,
            "repair": self.repair,
            "embark": self.embark,
            "points": partial(self.set, "points", 0, MOST_POINTS),
            "return": self.return_to_play,
        }
        return super().clauses() | self.helm() | own | living

    def course(self) -> str:
        """Set the course. Under vector movement that is the way that it is going, whichever way it faces."""
        ship = self.unit
        if ship.drift is None:
            return self.set("course", 1, 12)
        old, ship.drift = ship.drift, amount(self.words, "course", round(ship.drift / 30) or 12, 1, 12) * 30 % 360
        return change("drift", f"{old:.0f}°", f"{ship.drift}°")

    def facing(self) -> str:
        return self.set("course", 1, 12, "facing")

    def hull(self) -> str:
        """Set the hull left. No threshold is checked: the GM rolls for that, if it is wanted."""
        ship, old = self.unit, self.unit.hull_left
        try:
            self._set_hull(amount(self.words, "hull", old, 1, ship.hull - ship.consumed))
        except Illegal as refusal:
            raise Illegal(f"{refusal} `destroy {ship.tag}` destroys it.") from None
        return f"{change('hull', old, ship.hull_left)} of {ship.hull}"

    def _set_hull(self, left: int) -> None:
        ship, rows = self.unit, self.unit.rows_lost
        ship.hull_lost = ship.hull - ship.consumed - left
        if ship.rows_lost < rows:
            ship.rebuilds += 1

    def consumed(self) -> str:
        return self.set("consumed", 0, self.unit.hull - self.unit.hull_lost - 1)

    def armour(self) -> str:
        """Set the armour left, by layer or as a total. A total is lost from the outside in, and regained inside out."""
        ship, old = self.unit, self.unit.layers
        if not ship.shell:
            raise Illegal(f"{called(ship)} has no armour.")
        if found := self.words.match(_LAYERS):
            layers = [int(boxes) for boxes in found[0].split("/")]
            if len(layers) != len(old) or any(left > most for left, most in zip(layers, ship.shell, strict=True)):
                raise Illegal(f"{called(ship)} may have up to `armour {with_slashes(ship.shell)}`.")
        else:
            layers, more = list(old), amount(self.words, "armour", sum(old), 0, ship.armour) - sum(old)
            for place in sorted(range(len(old)), reverse=more > 0):
                layers[place] = max(0, min(ship.shell[place], old[place] + more))
                more -= layers[place] - old[place]
        ship.shell_lost = [boxes - left for boxes, left in zip(ship.shell, layers, strict=True)]
        return change("armour", with_slashes(old), with_slashes(layers))

    def repair(self) -> str:
        """Repair the systems that are named, or else the whole ship."""
        if self.words and not self.words.keyword("all", ",", "and"):
            return self.repair_named()
        ship = self.unit
        ship.consumed, ship.shell_lost = 0, []
        self._set_hull(ship.hull)
        for system in list(ship.systems):
            self.repair_fully(system)
        return "hull, armour and systems repaired"

    def embark(self) -> str:
        """Put a new fighter group in an empty hangar."""
        table, ship, text = self.table, self.unit, self.words.rest
        self.words.match(_REST)
        if ship.traits.grows_drones or not (hangars := free_hangars(table, ship)):
            raise Illegal(f"{called(ship)} has no empty hangar that works.")
        if len(table.ships) + len(table.groups) >= MOST_UNITS:
            raise Illegal(TOO_MANY)
        with self.refusing_bad_values():
            loadout = read_fighter_loadout(text or "standard")
        if not loadout.role:
            raise Illegal("Say what type of fighters it takes on, as in `embark heavy`.")
        group = embark(table, ship, self.design, hangars[0].label, loadout)
        fit_to_options(table.options, [], [group])
        return f"takes on **{group.tag}**, {group.strength} {loadout}"

    def return_to_play(self) -> str:
        """Bring a lost ship back, with the groups that left with it."""
        ship = self.unit
        if ship.status == "flying":
            raise Illegal(f"{called(ship)} is already on the table.")
        ship.status, ship.jump_turn, ship.wake = "flying", None, []
        if not ship.hull_left:
            ship.consumed = min(ship.consumed, ship.hull - 1)
            self._set_hull(1)
        if not ship.traits.grows_drones:
            self._return_groups()
        aboard = listed(group.tag for group in self.table.aboard(ship))
        return f"returns with {ship.hull_left} hull" + (f", and {aboard} aboard" if aboard else "")

    def _return_groups(self) -> None:
        ship = self.unit
        for group in self.table.groups.values():
            left_with_it = group.status == "withdrawn" and group.carrier == ship.tag and not group.part_of
            if left_with_it and any(group.hangar == hangar.label for hangar in free_hangars(self.table, ship)):
                group.status = "aboard"
