"""The damage that Fleet Manager's campaign tab records for a ship, as wear."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import Field, NonNegativeInt

from bot.games.fullthrust.designs import MOST_SYSTEMS, Design
from bot.games.fullthrust.fleets.readers.parts import ForeignModel
from bot.games.fullthrust.fleets.wear import Wear
from bot.games.fullthrust.registry import HANGARS, MAGAZINES
from bot.games.fullthrust.units import GROUP_SIZE
from bot.games.fullthrust.units.systems import System


class Damage(ForeignModel):
    """A ship's damage, with its systems named by the file's ids."""

    hull: NonNegativeInt = 0
    armour: NonNegativeInt = 0
    drive_hits: NonNegativeInt = 0
    systems_out: list[str] = Field(default=[], max_length=MOST_SYSTEMS)
    one_shot_used: list[str] = Field(default=[], max_length=MOST_SYSTEMS)
    fighters_lost: dict[str, NonNegativeInt] = {}
    salvos_spent: dict[str, NonNegativeInt] = {}


def wear_of(damage: Damage, design: Design, ids: Sequence[str]) -> Wear:
    """The damage as wear. `ids` has the file's id for each mount, and several bays or screens may share one."""
    systems = {system.label: system for system in design.fit_out()}
    mounts = [(id, systems[label]) for id, (label, _, _) in zip(ids, design.mounts(), strict=True)]
    drive_hits = min(damage.drive_hits, systems["drive"].steps) if "drive" in systems else 0
    return Wear(
        hull_lost=damage.hull,
        armour_lost=_armour_lost(damage.armour, design),
        damaged=["drive"] * drive_hits + [system.label for id, system in mounts if id in damage.systems_out],
        spent=[system.label for id, system in mounts if id in damage.one_shot_used and system.spec.one_shot],
        salvoes_left={
            system.label: _salvoes_left(system, damage.salvos_spent[id])
            for id, system in mounts
            if system.kind in MAGAZINES and damage.salvos_spent.get(id)
        },
        fighters_left=_fighters_left(damage, design, [mount for mount in mounts if mount[1].kind in HANGARS]),
    )


def _armour_lost(total: int, design: Design) -> list[int]:
    """Share lost armour among the layers, from the outside in."""
    lost: list[int] = []
    for boxes in filter(None, design.armour):
        lost.append(min(boxes, total - sum(lost)))
    return lost if any(lost) else []


def _salvoes_left(magazine: System, spent: int) -> str:
    """What a magazine still holds. The file does not say which were fired, so the standard ones go first."""
    standard = min(spent, magazine.loads)
    extended = max(0, magazine.extended - (spent - standard))
    return replace(magazine, loads=magazine.loads - standard, extended=extended).salvoes


def _fighters_left(damage: Damage, design: Design, hangars: Sequence[tuple[str, System]]) -> dict[str, int]:
    """The fighters left in each hangar that has lost any. Bays that share an id take its losses in turn."""
    losses, left = dict(damage.fighters_lost), {}
    for (id, hangar), loadout in zip(hangars, design.fighters, strict=False):
        if loadout.role and (lost := min(losses.get(id, 0), GROUP_SIZE)):
            losses[id] -= lost
            left[hangar.label] = GROUP_SIZE - lost
    return left
