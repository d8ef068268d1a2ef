"""Step 2C: interceptors hunt, some groups escort, and the rest strike at ships."""

from collections.abc import Iterator

from bot.core.game import Question
from bot.core.orders import Doctrine, Order
from bot.games.fullthrust.geometry import CONTACT, distance
from bot.games.fullthrust.orders import Fly
from bot.games.fullthrust.pilot.values import appeal, edge
from bot.games.fullthrust.rules.dogfights import foes
from bot.games.fullthrust.rules.flight import STAY, envelope, free_hangars
from bot.games.fullthrust.rules.pools import FIGHTER_BAND, fighter_pool
from bot.games.fullthrust.state import Mission, Table, View
from bot.games.fullthrust.units import Group, Ship


def assign_missions(question: Question[View], *, rethink: bool) -> Iterator[Order]:
    """A person's mission stands until they change it (MOV-5). The computer thinks again each turn."""
    table = question.view.table
    for group in (table.groups[tag] for tag in question.units):
        standing = question.view.sealed.missions.get(group.tag)
        if group.dogfight and not _should_run(table, group):
            mission = STAY
        elif standing and not rethink and _still_serves(table, group, standing):
            mission = standing
        else:
            mission = _choose(table, group, question.doctrine)
        yield Fly(group.tag, mission)


def _should_run(table: Table, group: Group) -> bool:
    """A parting shot costs no more than a round of a dogfight that it is losing badly."""
    return group.exhausted or (group.role == "attack" and all(edge(group, foe) < 0.3 for foe in foes(table, group)))


def _still_serves(table: Table, group: Group, mission: Mission) -> bool:
    if group.exhausted and mission.task != "land":
        return False
    target = table.live(mission.target)
    if mission.task == "land":
        return isinstance(target, Ship) and bool(target.working("hangar"))
    return mission.target is None or target is not None


def _choose(table: Table, group: Group, doctrine: Doctrine) -> Mission:
    fleet = table.fleet(group.side)
    if group.exhausted:
        decks = [ship for ship in fleet if free_hangars(table, ship)]
        return (
            Mission(task="land", target=min(decks, key=lambda ship: distance(group.at, ship.at)).tag) if decks else STAY
        )
    rivals = [
        other for other in table.groups.values() if other.side != group.side and other.status in ("flying", "aboard")
    ]
    flying = [other for other in rivals if other.status == "flying"]
    flagship = max(fleet, key=lambda ship: ship.points, default=None)
    if group.role == "interceptor" and flying:
        prey = min(
            flying, key=lambda other: distance(group.at, other.at) + 24 * bool(other.charge) + 8 / edge(group, other)
        )
        return Mission(task="close", target=prey.tag)
    if flagship and (group.role == "interceptor" or (_is_guard(table, group) and any(map(_raids, rivals)))):
        return Mission(task="escort", target=flagship.tag)
    ships = [ship for ship in table.fleet() if ship.side != group.side]
    if not ships or group.role == "interceptor":
        return STAY
    target = max(ships, key=lambda ship: _strike_appeal(table, group, ship, doctrine))
    # Heavy fighters can stand the PDS at point blank, where 6s wreck systems. The rest keep all their dice at 2 mu.
    return (
        Mission(task="close", target=target.tag)
        if group.heavy
        else Mission(task="standoff", target=target.tag, range=2)
    )


def _raids(group: Group) -> bool:
    return group.role != "interceptor"


def _is_guard(table: Table, group: Group) -> bool:
    """A wing of three or more keeps its first plain group at home."""
    wing = [other for other in table.groups.values() if other.side == group.side]
    plain = [other for other in wing if other.role == "standard" and not other.heavy and other.status == "flying"]
    return len(wing) > 2 and bool(plain) and plain[0] is group


def _strike_appeal(table: Table, group: Group, ship: Ship, doctrine: Doctrine) -> tuple[float, float]:
    pool = fighter_pool(group, ship, CONTACT, table.options)
    first, value = appeal(doctrine, group, ship, pool.mean if pool else 0)
    turns_away = max(0, distance(group.at, ship.at) - FIGHTER_BAND - envelope(group, table.options)[1]) / 24
    prize = ship.points / 100 if group.heavy else 1 / (1 + len(ship.working("pds")) / 4)
    return first, value * prize / (1 + turns_away + (turns_away > 0))
