"""How each side has fared: its score, its losses, and the units that did its enemies most harm."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.core.game import BEST, EventJson, SideResult
from bot.core.text import count, listed
from bot.core.words import called
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.units import Group, Ship
from bot.games.fullthrust.units.parts import whole_tag


@dataclass(slots=True)
class Achievements:
    """The harm that one unit has done to its enemies."""

    worth: float = 0  # in points: a ship's are spread over its armour and hull
    damage: int = 0
    fighters: int = 0
    ships_destroyed: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        achievements = {
            f"destroyed {listed(self.ships_destroyed, 4)}": self.ships_destroyed,
            f"dealt {self.damage} damage": self.damage,
            f"shot down {count(self.fighters, 'fighter')}": self.fighters,
        }
        return "; ".join(phrase for phrase, done in achievements.items() if done)


class Tally:
    """Counts losses and achievements from the log. Ordnance counts for its launcher, and a part for its group."""

    def __init__(self, table: Table, events: Sequence[EventJson]) -> None:
        self.table = table
        self.achievements: defaultdict[str, Achievements] = defaultdict(Achievements)
        self.how_destroyed: dict[str, str] = {}
        self.shot_down: Counter[str] = Counter()  # by the side that lost them
        self._launchers: dict[str, str] = {}
        for before, event in zip([{}, *events], events, strict=False):
            self._count(event, before)

    def _count(self, event: EventJson, before: EventJson) -> None:
        match event:
            case {"kind": "SalvoPlaced", "salvo": marker, "ship": launcher}:
                self._launchers[marker] = launcher
            case {"kind": "ShipHit", "firer": firer, "target": target} if ship := self.table.ships.get(target):
                achievements, damage = self._credit(firer, ship), event["armour"] + event["hull"]
                achievements.damage += damage
                achievements.worth += ship.points * damage / (ship.armour + ship.hull)
            case {"kind": "CraftHit", "firer": firer, "targets": targets, "kills": kills}:
                for target, dead in zip(targets, kills, strict=True):
                    if isinstance(group := self._unit(target), Group):
                        self.shot_down[group.side] += dead
                        achievements = self._credit(firer, group)
                        achievements.fighters += dead
                        achievements.worth += dead * group.points_each
            case {"kind": "CaughtInBlast", "group": tag, "lost": dead} if group := self._unit(tag):
                self.shot_down[group.side] += dead
            case {"kind": "Destroyed", "unit": tag, "aboard": True}:
                self.how_destroyed[tag] = f"in its hangar on turn {event['turn']}"
            case {"kind": "Destroyed", "unit": tag} if ship := self.table.ships.get(tag):
                # A ship that dies of a hit is told of straight after it.
                firer = before["firer"] if before.get("kind") == "ShipHit" and before["target"] == tag else tag
                self._credit(firer, ship).ships_destroyed.append(tag)
                killer = self._responsible(firer)
                by = f"by {killer.tag} " if killer and killer is not ship else ""
                self.how_destroyed[tag] = f"{by}on turn {event['turn']}"

    def _unit(self, tag: str) -> Ship | Group | None:
        """The ship or whole group with a tag. It is None for a marker, or for what a GM has removed."""
        return self.table.ships.get(tag) or self.table.groups.get(whole_tag(tag))

    def _responsible(self, firer: str) -> Ship | Group | None:
        return self._unit(self._launchers.get(firer, firer))

    def _credit(self, firer: str, victim: Ship | Group) -> Achievements:
        """The record to which harm is added. Harm to one's own side goes to one that is thrown away."""
        responsible = self._responsible(firer)
        return self.achievements[responsible.tag] if responsible and responsible.side != victim.side else Achievements()


def results(table: Table, events: Sequence[EventJson]) -> list[SideResult]:
    tally = Tally(table, events)
    ranked = sorted(tally.achievements.items(), key=lambda item: -item[1].worth)
    return [
        SideResult(
            side.name,
            f"{count(side.score, 'point')} destroyed",
            _losses(tally, side.name),
            [
                f"{called(table[tag])}: {achieved}"
                for tag, achieved in ranked
                if table[tag].side == side.name and str(achieved)
            ][:BEST],
        )
        for side in table.sides.values()
    ]


def _losses(tally: Tally, side: str) -> list[str]:
    ships = sorted((ship for ship in tally.table.ships.values() if ship.side == side), key=lambda ship: -ship.points)
    destroyed: list[Ship | Group] = [ship for ship in ships if ship.status == "destroyed"]
    destroyed += [
        group for group in tally.table.groups.values() if group.side == side and group.tag in tally.how_destroyed
    ]
    lines = [f"{called(unit)}, destroyed {tally.how_destroyed.get(unit.tag, '')}".strip() for unit in destroyed]
    if tally.shot_down[side]:
        lines.append(f"{count(tally.shot_down[side], 'fighter')} lost")
    return lines + [f"{called(ship)}, withdrawn" for ship in ships if ship.status == "withdrawn"]
