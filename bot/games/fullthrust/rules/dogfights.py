"""Dogfights and furballs (ATK-9): joining, fighting and leaving them."""

from collections import defaultdict
from collections.abc import Sequence

from bot.games.fullthrust.events import DogfightJoined, LeftDogfight, WeaponRoll
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.rules.damage import hit_craft
from bot.games.fullthrust.rules.fighter_fire import dogfight_dice, fire_at_craft
from bot.games.fullthrust.rules.notices import declaration, not_followed
from bot.games.fullthrust.rules.splitting import enter_dogfight, stop_fighters
from bot.games.fullthrust.state import Mission, Table
from bot.games.fullthrust.units import Group
lazy from bot.games.fullthrust.orders.attack import Strike
lazy from bot.games.fullthrust.orders.dogfight import Dogfight
lazy from bot.games.fullthrust.orders.mission import Fly

HELD_EACH = 2  # of an attacker or an escort, by each challenger


def members(table: Table, group: Group) -> list[Group]:
    """The groups in its dogfight, with itself."""
    dogfight = group.dogfight
    if not dogfight:
        return []
    return [other for other in table.groups.values() if other.dogfight == dogfight and other.status == "flying"]


def foes(table: Table, group: Group) -> list[Group]:
    return [other for other in members(table, group) if other.side != group.side]


def join(context: StepContext, groups: Sequence[Group], *, skirmish: bool = False) -> None:
    """Put groups in one dogfight, with all those that they were already fighting."""
    everyone = {other.tag: other for group in groups for other in (group, *members(context.table, group))}
    name = f"{context.table.turn}:{min(everyone)}"
    for group in everyone.values():
        enter_dogfight(group, name, skirmish=skirmish)
    context.tell(DogfightJoined(tuple((group.tag, group.strength) for group in everyone.values())))


def dissolve(table: Table) -> None:
    """End each dogfight that has only one side left in it."""
    sides = defaultdict(set)
    for group in table.flying_groups():
        sides[group.dogfight].add(group.side)
    for group in table.groups.values():
        if group.dogfight and (group.status != "flying" or len(sides[group.dogfight]) < 2):
            group.dogfight, group.skirmish = None, False


def challengers(table: Table) -> list[Group]:
    return [group for group in table.flying_groups() if group.attack and group.attack.manner == "dogfight"]


def challenge(context: StepContext, groups: Sequence[Group]) -> None:
    """Start declared dogfights. They hold at most twice their number from an attack, or from escort duty."""
    table = context.table
    by_target = defaultdict(list)
    for group in groups:
        if group.attack:
            by_target[group.attack.target].append(group)
    tags = {group.tag for group in groups}
    for tag, rivals in by_target.items():
        target = table.groups[tag]
        if (target.attack or target.charge) and tag not in tags:
            attack = target.attack
            target = stop_fighters(context, target, HELD_EACH * sum(rival.strength for rival in rivals))
            if attack and target.tag == tag:
                not_followed(
                    context, declaration(tag, attack), f"**{rivals[0].tag}** held all of it in a dogfight instead."
                )
        if not target.dogfight or any(rival.dogfight != target.dogfight for rival in rivals):
            join(context, [*rivals, target])


def must_pick_foes(table: Table, group: Group) -> bool:
    return not group.fired and len(foes(table, group)) > 1


def may_pick_foes(table: Table, group: Group) -> bool:
    """Whether its dogfight is a furball, or could become one if another enemy group joined it."""
    return (
        bool(group.dogfight)
        and not group.fired
        and sum(other.side != group.side for other in table.flying_groups()) > 1
    )


def pick_foes(context: StepContext) -> None:
    for order in context.given(Dogfight):
        context.table.groups[order.unit].foes = list(order.targets)


def fight(context: StepContext, group: Group) -> None:
    """Fight a round of the group's dogfight. Each fighter rolls a die, and the losses are taken together."""
    table = context.table
    shots = []
    for member in members(table, group):
        if not member.fired:
            enemies = foes(table, member)
            targets = [foe for foe in enemies if foe.tag in member.foes] or enemies
            if member.foes and targets is enemies:
                why = "Its target was gone by then, so it fired at the other foes in its furball."
                not_followed(context, Dogfight(member.tag, tuple(member.foes)), why)
            pool = dogfight_dice(table, member, targets)
            shots.append((member, targets, WeaponRoll("dogfight", context.roll(pool, "fire", member.tag))))
            member.spend()
    for member, targets, shot in shots:
        hit_craft(context, member, targets, 0, [shot])
    dissolve(table)


def stays(table: Table, group: Group, mission: Mission | None) -> bool:
    """Whether a mission keeps it in its dogfight, as only staying or closing on a foe does."""
    if mission is None or mission.task == "stay":
        return True
    return mission.task == "close" and any(foe.tag == mission.target for foe in foes(table, group))


def seal_missions(context: StepContext) -> None:
    """Record the missions, which stand until they are changed (MOV-5). Staying in a dogfight changes none."""
    table = context.table
    given = {order.unit: order.mission for order in context.given(Fly)}
    for group in table.flying_groups():
        mission = given.get(group.tag)
        if group.dogfight and stays(table, group, mission):
            group.velocity, group.wake = 0, []
            continue
        if group.dogfight:
            table.leavers.append(group.tag)
            context.tell(LeftDogfight(group.tag))
        if mission:
            context.sealed[group.side].missions[group.tag] = mission


def parting_targets(table: Table, group: Group) -> list[Group]:
    """The foes that are leaving its dogfight. Until missions are revealed, any of them may be."""
    if group.tag in table.leavers:
        return []
    return [foe for foe in foes(table, group) if foe.tag in table.leavers or table.stage != "parting"]


def take_parting_shots(context: StepContext) -> None:
    """Fire at groups that leave dogfights. The shot is unanswered, and is the firer's fire for the turn."""
    table = context.table
    for order in context.given(Strike):
        group, target = table.groups[order.unit], table.groups[order.target]
        fire_at_craft(context, group, target, dogfight_dice(table, group, [target]))
    for tag in table.leavers:
        table.groups[tag].dogfight = None


def release_stayers(context: StepContext) -> None:
    """End the dogfights that the leavers have emptied. This follows flight, so those who stayed do not fly."""
    context.table.leavers = []
    dissolve(context.table)
