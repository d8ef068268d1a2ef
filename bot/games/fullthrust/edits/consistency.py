"""After an edit: undo whatever it has made impossible, so that the step can close."""

from collections.abc import Iterator

from bot.games.fullthrust.geometry import CONTACT, distance
from bot.games.fullthrust.rules import activation, dogfights, end_phase, ordnance
from bot.games.fullthrust.rules.context import EventLog
from bot.games.fullthrust.stages import BY_NAME, PLACE
from bot.games.fullthrust.state import Battle, Interception, Table
from bot.games.fullthrust.units import Group


def restore_consistency(battle: Battle) -> list[str]:
    """End the escorts, dogfights, attacks and interceptions that can no longer be, and say which lapsed."""
    table = battle.table
    for group in table.groups.values():
        if group.status != "flying":
            group.charge = group.attack = None
        elif not table.live(group.charge):
            group.charge = None
    dogfights.dissolve(table)
    table.leavers = [tag for tag in table.leavers if table.groups[tag].dogfight]
    changes = [*_lapse_attacks(table), *_lapse_interceptions(battle), *_lose_targets(table)]
    log = EventLog(table, BY_NAME[table.stage].step)
    if table.initiative:
        table.initiative += [side for side in table.sides if side not in table.initiative and table.flying(side)]
    if table.stage == "activation" and not (table.active and any(activation.activatable(table, table.active))):
        activation.pass_to_next_side(log)
    # Judged afresh, since a later line of the same edit may bring a beaten side back.
    table.over, table.winner = False, None
    end_phase.check_last_side(log)
    return changes


def _can_still_attack(table: Table, group: Group) -> bool:
    """Whether a group's declared attack still has its target, its reach and its weapon."""
    attack = group.attack
    if not attack or not (target := table.live(attack.target)):
        return False
    if attack.manner != "ranged" and distance(group.at, target.at) > CONTACT:
        return False
    return attack.store in group.stores if attack.store else not group.exhausted


def _lapse_attacks(table: Table) -> Iterator[str]:
    for group in table.flying_groups():
        if group.attack and not _can_still_attack(table, group):
            yield f"**{group.tag}**'s attack on {group.attack.target} lapses."
            group.attack = None


def _in_contact(table: Table, pair: Interception) -> bool:
    escort, group = table.live(pair.escort), table.live(pair.group)
    return bool(escort and group and distance(escort.at, group.at) <= CONTACT)


def _lapse_interceptions(battle: Battle) -> Iterator[str]:
    table = battle.table
    table.driven_off = [pair for pair in table.driven_off if _in_contact(table, pair)]
    for pair in list(table.interceptions):
        escort = table.groups[pair.escort]
        if not (escort.charge and table.groups[pair.group].attack):
            table.interceptions.remove(pair)
            battle.sealed[escort.side].stances.pop(escort.tag, None)
            yield f"**{escort.tag}**'s interception of {pair.group} lapses."


def _lose_targets(table: Table) -> Iterator[str]:
    """Clear the target of each marker that can no longer reach it. A marker does not seek a second time."""
    for marker in table.flying_markers():
        if marker.type == "bolt" and PLACE[table.stage] > PLACE["parting"]:
            marker.caught = [unit.tag for unit in ordnance.in_burst(table, marker) if unit.tag in table.ships]
        elif marker.target:
            target = table.live(marker.target)
            if not target or distance(marker.at, target.at) > ordnance.radius(table, marker.type):
                yield f"**{marker.tag}** loses its target, {marker.target}."
                marker.target = None
