"""Step 3B: each mount goes to the greatest threat that has not already drawn enough fire."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from bot.core.game import Question
from bot.core.orders import Doctrine, Order
from bot.games.fullthrust.legality.common import own
from bot.games.fullthrust.orders import Defend, Hold, SetAdfc
from bot.games.fullthrust.pilot.topics import ADFC, BEAM1, POINT_DEFENCE
from bot.games.fullthrust.pilot.values import worth
from bot.games.fullthrust.rules import point_defence as rules
from bot.games.fullthrust.rules.fighter_fire import declared_pool
from bot.games.fullthrust.rules.power import can_afford
from bot.games.fullthrust.rules.ship_fire import targets_of
from bot.games.fullthrust.state import Table, View
from bot.games.fullthrust.systems import System
from bot.games.fullthrust.units import Group, Salvo, Ship, SmallCraft

Drawn = defaultdict[str, float]  # the kills that each target can expect so far


def defend(question: Question[View]) -> Iterator[Order]:
    table, doctrine = question.view.table, question.doctrine
    drawn: Drawn = defaultdict(float)
    # Ships that can cover others choose last, and fill the gaps.
    for tag in sorted(question.units, key=lambda tag: tag not in table.ships or bool(table.ships[tag].working("adfc"))):
        unit = table.ships.get(tag) or table.groups[tag]
        lines: Sequence[Order] = []
        if doctrine.on(POINT_DEFENCE, tag) != "hold":
            if isinstance(unit, Ship):
                lines = _allot(table, unit, own(question.written, unit), doctrine, drawn)
            else:
                lines = _escort(table, unit, doctrine, drawn)
        yield from lines or [Hold(tag, isinstance(unit, Ship))]


def _urgency(answer: str, craft: SmallCraft, kills: float, drawn: Drawn) -> tuple[bool, float]:
    preferred = answer == ("salvoes" if isinstance(craft, Salvo) else "fighters")
    needed = craft.strength - 1.5 * (
        isinstance(craft, Salvo) and craft.type == "salvo"
    )  # few salvoes have every missile on target
    return preferred, worth(craft, kills) * (1 if drawn[craft.tag] < needed else 0.1)


def _escort(table: Table, escort: Group, doctrine: Doctrine, drawn: Drawn) -> list[Order]:
    answer = doctrine.on(POINT_DEFENCE, escort.tag)
    options = [
        (_urgency(answer, craft, pool.mean, drawn), craft.tag, pool.mean)
        for craft in rules.hostile_craft(table, escort.side)
        if (pool := rules.escort_pool(table, escort, craft))
    ]
    (_, value), tag, kills = max(options)
    if (
        escort.attack
        and (pool := declared_pool(table, escort))
        and worth(table[escort.attack.target], pool.mean) > value
    ):
        return []
    drawn[tag] += kills
    return [Defend(escort.tag, tag)]


def _allot(table: Table, ship: Ship, written: Sequence[Order], doctrine: Doctrine, drawn: Drawn) -> list[Order]:
    answer, adfc = doctrine.on(POINT_DEFENCE, ship.tag), doctrine.on(ADFC, ship.tag)
    modes = [line.ward for line in written if isinstance(line, SetAdfc)]
    settings: list[Order] = []
    if adfc == "area" and not modes:
        settings = [SetAdfc(ship.tag, None, mount.label) for mount in rules.adfcs(ship)]
        modes = [None] * len(settings)
    targets = list(rules.pd_targets(table, ship))
    allotted: dict[str, list[str]] = defaultdict(list)
    for mount in rules.pd_mounts(ship):
        used_up = mount.kind in ("scattergun", "pod")
        if mount.kind != "pds" and not used_up and not _beam_spared(table, ship, mount, doctrine):
            continue
        if not can_afford(ship, [mount, *(ship.system(label) for labels in allotted.values() for label in labels)]):
            continue
        options = []
        for craft in targets:
            # A shot that is used up is kept for an attacker that still needs stopping.
            if used_up and (
                not rules.victims(craft) or drawn[craft.tag] >= craft.strength - 1.5 * (craft.strength > 1)
            ):
                continue
            needs = rules.modes_to_cover(table, ship, [craft], modes)
            if needs is None or (adfc == "escort" and None in needs[len(modes) :]):
                continue
            if pool := rules.mount_pool(ship, mount, craft, needs):
                options.append((_urgency(answer, craft, pool.mean, drawn), craft.tag, pool.mean, needs))
        if options:
            _, tag, kills, modes = max(options, key=lambda option: option[0])
            drawn[tag] += kills
            allotted[tag].append(mount.label)
    return [*settings, *(Defend(ship.tag, tag, tuple(labels)) for tag, labels in allotted.items())]


def _beam_spared(table: Table, ship: Ship, beam: System, doctrine: Doctrine) -> bool:
    answer = doctrine.on(BEAM1, ship.tag)
    if answer != "idle":
        return answer == "pd"
    # Pulsers are all the point defence that a Phalon ship has.
    if beam.kind == "pulser" and any(
        ship.tag in rules.victims(each) for each in table.markers() if each.side != ship.side
    ):
        return True
    foes = (foe for foe in table.fleet() if foe.side != ship.side)
    return not ship.can_attack or not any(targets_of(ship, [beam], foes))
