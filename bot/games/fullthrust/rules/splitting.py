"""A group that is partly stopped acts as two for the rest of the turn (INT-7)."""

from dataclasses import replace

from bot.games.fullthrust.events import Reunited
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.fighter_fire import lapse
from bot.games.fullthrust.units import Group
from bot.games.fullthrust.units.parts import PART_LETTERS


def stop_fighters(context: StepContext, group: Group, number: int) -> Group:
    """Take fighters out of a group's attack and return them. Those that go on keep its tag."""
    table = context.table
    if number >= group.strength:
        group.attack = None
        for other in table.flying_groups():
            if other.attack and other.attack.target == group.tag and other.attack.manner != "dogfight":
                lapse(context, other, f"All of **{group.tag}** was stopped before it could be fired on.")
        return group
    tag = next(group.tag + letter for letter in PART_LETTERS if group.tag + letter not in table.groups)
    quality = "average" if group.quality == "ace" else group.quality
    part = replace(
        group, tag=tag, strength=number, part_of=group.tag, attack=None, charge=None, wake=[], quality=quality
    )
    group.strength -= number
    table.groups[tag] = part
    return part


def reunite(context: StepContext) -> None:
    """Join split groups up again. The whole group is in a dogfight if any part still is."""
    table = context.table
    parts = [group for group in table.groups.values() if group.part_of]
    for part in parts:
        group = table.groups[part.part_of or ""]
        del table.groups[part.tag]
        group.spent_factor |= part.spent_factor
        if part.status != "flying":
            continue
        group.strength += part.strength
        group.status = "flying"
        if not table.live(group.charge):
            group.charge = None
        if part.dogfight:
            for other in table.flying_groups():
                if other.dogfight and other.dogfight == group.dogfight and other is not group:
                    other.dogfight = part.dogfight
            enter_dogfight(group, part.dogfight)
    for tag in dict.fromkeys(part.part_of or "" for part in parts):
        if table.groups[tag].status == "flying":
            context.tell(Reunited(tag, table.groups[tag].strength))


def enter_dogfight(group: Group, dogfight: str, *, skirmish: bool = False) -> None:
    """Put a group in a dogfight. It loses its attack, and its charge unless this is a skirmish (INT-5)."""
    group.dogfight, group.skirmish, group.attack = dogfight, skirmish, None
    if not skirmish:
        group.charge = None
