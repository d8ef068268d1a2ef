"""After an edit: undo whatever it has made impossible, so that the step can close."""

from collections.abc import Iterator

from bot.games.fullthrust.geometry import CONTACT, distance
from bot.games.fullthrust.rules import activation, dogfights, end_phase, ordnance
from bot.games.fullthrust.rules.context import EventLog
from bot.games.fullthrust.stages import BY_NAME, PLACE
from bot.games.fullthrust.state import Battle, Interception, Table
from bot.games.fullthrust.units import Group


def settle(battle: Battle) -> list[str]:
    """Says what has lapsed."""
    table = battle.table
    for group in table.groups.values():
        if group.status != "flying":
            group.charge = group.attack = None
        elif not table.live(group.charge):
            group.charge = None
    dogfights.dissolve(table)
    table.leavers = [tag for tag in table.leavers if table.groups[tag].dogfight]
    said = [*_lapse_attacks(table), *_lapse_interceptions(battle), *_lose_targets(table)]
    log = EventLog(table, BY_NAME[table.stage].step)
    if table.initiative:
        table.initiative += [side for side in table.sides if side not in table.initiative and table.flying(side)]
    if table.stage == "activation" and not (table.active and any(activation.activatable(table, table.active))):
        activation.pass_to_next_side(log)
    # Judged afresh, since a later line of the same edit may bring a beaten side back.
    table.over, table.winner = False, None
    end_phase.check_last_side(log)
    return said


def _can_go_on(table: Table, group: Group) -> bool:
    attack = group.attack
    target = table.live(attack.target) if attack else None
    return bool(
        attack
        and target
        and (attack.manner == "ranged" or distance(group.at, target.at) <= CONTACT)
        and attack.store in (None, *group.stores)
        and (attack.store or not group.exhausted)
    )


def _lapse_attacks(table: Table) -> Iterator[str]:
    for group in table.flying_groups():
        if group.attack and not _can_go_on(table, group):
            yield f"**{group.tag}**'s attack on {group.attack.target} lapses."
            group.attack = None


def _meet(table: Table, pair: Interception) -> bool:
    escort, group = table.live(pair.escort), table.live(pair.group)
    return bool(escort and group and distance(escort.at, group.at) <= CONTACT)


def _lapse_interceptions(battle: Battle) -> Iterator[str]:
    table = battle.table
    table.driven_off = [pair for pair in table.driven_off if _meet(table, pair)]
    for pair in list(table.interceptions):
        escort = table.groups[pair.escort]
        if not (escort.charge and table.groups[pair.group].attack):
            table.interceptions.remove(pair)
            battle.sealed[escort.side].stances.pop(escort.tag, None)
            yield f"**{escort.tag}**'s interception of {pair.group} lapses."


def _lose_targets(table: Table) -> Iterator[str]:
    """A marker that has found its target does not seek again."""
    for marker in table.flying_markers():
        if marker.type == "bolt" and PLACE[table.stage] > PLACE["parting"]:
            marker.caught = [unit.tag for unit in ordnance.in_burst(table, marker) if unit.tag in table.ships]
        elif marker.target:
            target = table.live(marker.target)
            if not target or distance(marker.at, target.at) > ordnance.radius(table, marker.type):
                yield f"**{marker.tag}** loses its target, {marker.target}."
                marker.target = None
