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
class Deeds:
    worth: float = 0  # in points: a ship's are spread over its armour and hull
    damage: int = 0
    fighters: int = 0
    sunk: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        deeds = {
            f"destroyed {listed(self.sunk, 4)}": self.sunk,
            f"dealt {self.damage} damage": self.damage,
            f"shot down {count(self.fighters, 'fighter')}": self.fighters,
        }
        return "; ".join(deed for deed, done in deeds.items() if done)


class Tally:
    """Ordnance counts for whoever launched it, and part of a group for the whole. Harm to one's own side does not."""

    def __init__(self, table: Table, events: Sequence[EventJson]) -> None:
        self.table = table
        self.deeds: defaultdict[str, Deeds] = defaultdict(Deeds)
        self.fates: dict[str, str] = {}
        self.shot_down: Counter[str] = Counter()  # by the side that lost them
        self._launchers: dict[str, str] = {}
        for before, event in zip([{}, *events], events, strict=False):
            self._count(event, before)

    def _count(self, event: EventJson, before: EventJson) -> None:
        match event:
            case {"kind": "SalvoPlaced", "salvo": marker, "ship": launcher}:
                self._launchers[marker] = launcher
            case {"kind": "ShipHit", "firer": firer, "target": target} if ship := self.table.ships.get(target):
                deeds, damage = self._credit(firer, ship), event["armour"] + event["hull"]
                deeds.damage += damage
                deeds.worth += ship.points * damage / (ship.armour + ship.hull)
            case {"kind": "CraftHit", "firer": firer, "targets": targets, "kills": kills}:
                for target, dead in zip(targets, kills, strict=True):
                    if isinstance(group := self._unit(target), Group):
                        self.shot_down[group.side] += dead
                        deeds = self._credit(firer, group)
                        deeds.fighters += dead
                        deeds.worth += dead * group.points_each
            case {"kind": "CaughtInBlast", "group": tag, "lost": dead} if group := self._unit(tag):
                self.shot_down[group.side] += dead
            case {"kind": "Destroyed", "unit": tag, "aboard": True}:
                self.fates[tag] = f"in its hangar on turn {event['turn']}"
            case {"kind": "Destroyed", "unit": tag} if ship := self.table.ships.get(tag):
                # A ship that dies of a hit is told of straight after it.
                firer = before["firer"] if before.get("kind") == "ShipHit" and before["target"] == tag else tag
                self._credit(firer, ship).sunk.append(tag)
                killer = self._author(firer)
                self.fates[tag] = (
                    f"{f'by {killer.tag} ' if killer and killer is not ship else ''}on turn {event['turn']}"
                )

    def _unit(self, tag: str) -> Ship | Group | None:
        """None for a marker, or for what a GM has removed."""
        return self.table.ships.get(tag) or self.table.groups.get(whole_tag(tag))

    def _author(self, firer: str) -> Ship | Group | None:
        return self._unit(self._launchers.get(firer, firer))

    def _credit(self, firer: str, victim: Ship | Group) -> Deeds:
        author = self._author(firer)
        return self.deeds[author.tag] if author and author.side != victim.side else Deeds()


def results(table: Table, events: Sequence[EventJson]) -> list[SideResult]:
    tally = Tally(table, events)
    ranked = sorted(tally.deeds.items(), key=lambda item: -item[1].worth)
    return [
        SideResult(
            side.name,
            f"{count(side.score, 'point')} destroyed",
            _losses(tally, side.name),
            [f"{called(table[tag])}: {did}" for tag, did in ranked if table[tag].side == side.name and str(did)][:BEST],
        )
        for side in table.sides.values()
    ]


def _losses(tally: Tally, side: str) -> list[str]:
    ships = sorted((ship for ship in tally.table.ships.values() if ship.side == side), key=lambda ship: -ship.points)
    stowed = [group for group in tally.table.groups.values() if group.side == side and group.tag in tally.fates]
    wrecks: list[Ship | Group] = [*(ship for ship in ships if ship.status == "destroyed"), *stowed]
    return [
        *(f"{called(unit)}, destroyed {tally.fates.get(unit.tag, '')}".strip() for unit in wrecks),
        *([f"{count(tally.shot_down[side], 'fighter')} lost"] if tally.shot_down[side] else []),
        *(f"{called(ship)}, withdrawn" for ship in ships if ship.status == "withdrawn"),
    ]
