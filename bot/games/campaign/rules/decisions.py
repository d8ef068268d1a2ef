"""What each race is asked at each stage. A forced decision is put to nobody, though a line for it is followed."""

from collections.abc import Iterator

from bot.core.orders import Decision
from bot.games.campaign.components import Combatant, Fleet, Race
from bot.games.campaign.rules import directed, losses, squadrons
from bot.games.campaign.rules.capacity import room
from bot.games.campaign.rules.fleets import unformed_tags
from bot.games.campaign.rules.hits import open_hits
from bot.games.campaign.rules.movement import hexes_left, retrograde_paths
from bot.games.campaign.rules.production import can_repair
from bot.games.campaign.rules.retreat import can_retreat
from bot.games.campaign.state import Table

Asked = Iterator[tuple[str, bool]]  # each unit, and whether it has a real choice


def _production(table: Table, race: Race) -> Asked:
    yield race.tag, True
    has_ally = len(table.members(race.alliance)) > 1
    for fleet in table.fleets_of(race.name):
        far = (
            has_ally
            and not table.is_fixed(fleet)
            and not table.aboard(fleet)
            and (fleet.support or not fleet.began_in_supply)
        )
        yield fleet.tag, bool(far or can_repair(table, fleet) or squadrons.berths_to_buy(table, fleet))
    spare = _spare_counters(table, race)
    for each in squadrons.counters(table, race.name):
        fleet_of = table.fleets.get(each.fleet or "")
        # Repairs come first, and may make room.
        may_buy = room(table, each) > 0 or bool(fleet_of and can_repair(table, fleet_of))
        yield (
            each.tag,
            each.tag in spare or bool(fleet_of and (not each.strength or may_buy or squadrons.partners(table, each))),
        )


def _spare_counters(table: Table, race: Race) -> list[str]:
    """The spare counters to ask about: one of each kind, since its menu leads to the next."""
    counters = squadrons.counters(table, race.name)
    if sum(bool(each.strength) for each in counters) >= table.options.casual_limit:
        return []
    return list({each.craft: each.tag for each in reversed(counters) if not each.fleet}.values())


def _may_take_fighters(table: Table, race: Race, fleets: list[Fleet]) -> list[str]:
    """The counters that these fleets' carriers, or a second squadron, give a reason to assign or to transfer with."""
    tags = {fleet.tag for fleet in fleets}
    heavy = [each for each in squadrons.counters(table, race.name) if each.craft == "heavy"]
    aboard = [each for each in heavy if each.fleet in tags]
    has_carrier = any(squadrons.carriers(table, fleet, race.name) for fleet in fleets)
    if not has_carrier and not (len(aboard) > 1 and any(each.strength for each in aboard)):
        return []
    empty = [each.tag for each in heavy if not each.strength and each.fleet not in tags]
    return [*(each.tag for each in aboard), *(empty[:1] if has_carrier and not aboard else [])]


def _movement(table: Table, race: Race) -> Asked:
    """Who is asked about movement. The fleets of races that are not moving give only their reactions."""
    moving = race.alliance == table.mover
    for fleet in table.fleets_of(race.name):
        if not table.is_fixed(fleet):
            yield fleet.tag, moving and hexes_left(table, fleet) > 0
    if moving:
        real = _may_take_fighters(table, race, table.friends(race.alliance))
        yield from ((each.tag, each.tag in real) for each in squadrons.counters(table, race.name))


def _between_rounds(table: Table, race: Race) -> Asked:
    """Who is asked about transfers. A race in a battle may also reassign its empty counters anywhere (5H.33)."""
    battles = {combatant.at for combatant in table.combatants.values()}
    fighting = {fleet.tag for fleet in table.fleets_of(race.name) if fleet.at in battles}
    real = {tag for at in battles for tag in _may_take_fighters(table, race, table.friends(race.alliance, at))}
    for each in squadrons.counters(table, race.name):
        if each.fleet in fighting or (fighting and not each.strength):
            yield each.tag, each.tag in real


def _in_battle(table: Table, stage: str, combatant: Combatant) -> bool:
    """Whether a combatant has a real choice. Before a round's dice are rolled, any later one may come up."""
    if stage == "retreat":
        return can_retreat(table, combatant)
    if stage != table.stage or stage == "forces":
        return True
    if stage == "directed":
        return any(directed.affordable(table, combatant))
    return losses.must_pay(hits := open_hits(table, combatant), losses.damage_due(combatant)) and len(hits) > 1


def _asked(table: Table, stage: str, race: Race) -> Asked:
    moving = race.alliance == table.mover
    if stage == "production" and moving:
        yield from _production(table, race)
    elif stage == "movement":
        yield from _movement(table, race)
    elif stage == "retrograde" and moving:
        yield from (
            (fleet.tag, bool(retrograde_paths(table, fleet))) for fleet in table.fleets_of(race.name) if fleet.fought
        )
    elif stage == "transfers":
        yield from _between_rounds(table, race)
    elif stage in ("forces", "directed", "losses", "retreat"):
        yield from (
            (lead, _in_battle(table, stage, combatant))
            for lead, combatant in table.combatants.items()
            if lead[0] == race.tag
        )


def asked(table: Table, stage: str, side: str) -> list[Decision]:
    race = table.races[side]
    if table.over or race.conceded:
        return []
    # A fleet that takes over a battle carries on with the lines of the one that began it.
    first_leads = {lead: combatant.first_lead for lead, combatant in table.combatants.items()}
    found = [
        Decision(stage, side, unit, forced=not real, split_from=first_leads.get(unit))
        for unit, real in _asked(table, stage, race)
    ]
    if found and stage == "movement" and race.alliance == table.mover:
        # Nobody is asked about a fleet that a split may form, but a line for it is followed.
        found += [Decision(stage, side, tag, forced=True) for tag in unformed_tags(table, race.tag)]
    return found
