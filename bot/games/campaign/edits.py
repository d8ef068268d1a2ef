"""A GM's edits. Rule 5H still holds after one, so fighters with nothing to carry them are lost."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.core.edits import amount, turn_limit
from bot.core.errors import Illegal, Unreadable
from bot.core.text import code, count, listed
from bot.games.campaign.components import Fleet, Ship
from bot.games.campaign.hexes import numbered
from bot.games.campaign.names import OrderWords, is_race
from bot.games.campaign.narration import narrate, where
from bot.games.campaign.rules import squadrons, victory
from bot.games.campaign.rules.battles import close_battles
from bot.games.campaign.rules.capacity import FULL_SQUADRON, NOUNS, destroy_surplus
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.fleets import check_defences, check_mix, new_ships, next_tag, refilled
from bot.games.campaign.ship_lists import read_list, select, write_list
from bot.games.campaign.state import Table

_AMOUNT = re.compile(r"([+-]?)\s*([0-9]{1,4}(?:\.(?:25|5|75|0)0*)?)(?![0-9.])")


def examples(table: Table) -> dict[str, str]:
    lines = {f"turns {table.last_turn}": "change the last turn"}
    for fleet in table.fleets.values():
        ship = fleet.ships[-1]
        tag, name = fleet.tag, table.design(ship).code
        lines |= {
            f"{tag} at {numbered(fleet.at)}": "put a fleet in a hex",
            f"{tag} remove": "remove a fleet, or the ships listed",
        }
        if ship.race == fleet.race:
            lines[f"{tag} add {name}"] = "add ships"
        if table.design(ship).back:
            lines |= {f"{tag} repair": "mend cripples"} if ship.crippled else {f"{tag} cripple {name}": "cripple ships"}
    for each in (each for each in table.squadrons.values() if each.fleet):
        lines[f"{each.tag} set {each.strength} with {each.fleet}"] = "set a squadron's strength, and its fleet"
    for race in (each for each in table.races.values() if not each.conceded):
        hulls = [name for name, key in race.designs.items() if table.designs[key].speed]
        lines |= {f"{race.tag} add 2x{name} at {numbered(race.capital)}": "bring in a new fleet" for name in hulls[-1:]}
        lines[f"{race.tag} ep +5"] = "add to its economic points, or with no sign set them"
        lines[f"{race.tag} points +2"] = "add to its victory points"
        lines[f"{race.tag} owns {numbered(race.capital)}"] = "give it the world or province in a hex"
    return lines


def _quarters(words: OrderWords, now: float) -> float:
    if not (found := words.match(_AMOUNT)):
        raise Unreadable("Give a number in quarters, such as `12`, `+2.5` or `-3`.")
    return now + float(found[1] + found[2]) if found[1] else float(found[2])


def _listed(words: OrderWords, fleet: Fleet, among: list[Ship]) -> list[Ship]:
    """The ships that an edit names, or all of `among`. A group's members can be named one by one."""
    apart = [replace(ship, group=0) for ship in among]
    picks = read_list(words.table, words.remainder()) if words else None
    named = select(words.table, apart, picks, fleet.race, f"**{fleet.tag}**") if picks else apart
    ids = {ship.id for ship in named}
    if not ids:
        raise Illegal(f"**{fleet.tag}** has no such ships.")
    return [ship for ship in among if ship.id in ids]


def _edit_fleet(words: OrderWords, fleet: Fleet) -> str:
    table, tag = words.table, fleet.tag
    verb = words.keyword("at", "to", "move to", "move", "cripple", "repair", "add", "remove")
    if verb in ("at", "to", "move to", "move"):
        at = table.put(replace(fleet, at=words.place(), wake=())).at
        check_defences(table, at)
        return f"**{tag}** is now at {where(table, at)}."
    if verb == "add":
        ships = new_ships(table, fleet.race, read_list(table, words.remainder()))
        check_mix(table, table.put(replace(fleet, ships=(*fleet.ships, *ships))).ships)
        check_defences(table, fleet.at)
    elif verb == "remove":
        ships = _listed(words, fleet, list(fleet.ships))
        table.put(replace(fleet, ships=tuple(ship for ship in fleet.ships if ship not in ships)))
    elif verb:
        crippled = verb == "cripple"
        ships = _listed(words, fleet, [s for s in fleet.ships if s.crippled != crippled and table.design(s).back])
        table.update_ships(
            tag, (refilled(table, replace(s, crippled=crippled, fighters=0, heavy=0, pfs=0)) for s in ships)
        )
    else:
        raise Unreadable("A fleet takes `at`, `cripple`, `repair`, `add` and `remove`.")
    done = {"add": "added", "remove": "removed", "cripple": "crippled", "repair": "repaired"}[verb]
    return f"**{tag}**: {code(write_list(table, ships, fleet.race), 400)} {done}."


def _edit_squadron(words: OrderWords, tag: str) -> str:
    table = words.table
    if not words.keyword("set", "strength"):
        raise Unreadable(f"Write `{tag} set 4`, or `{tag} set 4 with <fleet>`.")
    squadron = table.squadrons[tag]
    strength = amount(words, "set", squadron.strength, 0, FULL_SQUADRON)
    squadron = replace(squadron, strength=0)
    if words.keyword("with"):
        fleet = TurnContext(table, "").fleet(words.fleet())
        squadrons.check_place(table, squadron, fleet)
        squadron = replace(squadron, fleet=fleet.tag)
    table.squadrons[tag] = squadron
    squadrons.check_room(table, squadron, strength)
    table.squadrons[tag] = replace(squadron, strength=strength)
    return f"**{tag}** has {count(strength, NOUNS[squadron.craft])}, with **{squadron.fleet}**."


def _reinforce(words: OrderWords, name: str) -> str:
    table = words.table
    ships, found, at = words.remainder().upper().rpartition(" AT ")
    if not found or table.races[name].conceded:
        raise Unreadable("A race that is still at war takes `add <ships> at <hex>`.")
    place = OrderWords(table, at)
    fleet = Fleet(
        next_tag(table, name), "", name, place.place(), tuple(new_ships(table, name, read_list(table, ships)))
    )
    place.finish()
    check_mix(table, table.put(fleet).ships)
    check_defences(table, fleet.at)
    return (
        f"**{fleet.tag}** arrives at {where(table, fleet.at)}, with {code(write_list(table, fleet.ships, name), 400)}."
    )


def _give(words: OrderWords, name: str) -> str:
    table, at = words.table, words.place()
    if at in table.worlds:
        table.worlds[at] = replace(table.worlds[at], owner=name)
        return f"{name} now owns {where(table, at)}."
    if all(at not in each.hexes for each in table.provinces):
        raise Illegal(f"{numbered(at)} has no world, and is in no province.")
    table.provinces = [replace(each, owner=name) if at in each.hexes else each for each in table.provinces]
    return f"{name} now owns the province round {numbered(at)}."


def _funds(words: OrderWords, name: str) -> str:
    race = words.table.races[name]
    if (ep := _quarters(words, race.ep)) < 0:
        raise Illegal(f"{name} has only {race.ep:g} EP.")
    words.table.races[name] = replace(race, ep=ep)
    return f"{name} has {ep:g} EP, and had {race.ep:g}."


def _points(words: OrderWords, name: str) -> str:
    race = words.table.races[name]
    words.table.races[name] = replace(race, points=(points := _quarters(words, race.points)))
    return f"{name} has {points:g} VP besides those for worlds, and had {race.points:g}."


_RACE: dict[str, Callable[[OrderWords, str], str]] = {"add": _reinforce, "owns": _give, "ep": _funds, "points": _points}


def _edit(words: OrderWords) -> str:
    table = words.table
    if words.keyword("turns"):
        turn_limit(words, table)
        return f"The war now ends after turn {table.last_turn}."
    tag = words.unit().tag
    if tag in table.squadrons:
        return _edit_squadron(words, tag)
    if not is_race(tag):
        return _edit_fleet(words, TurnContext(table, "").fleet(tag))
    if verb := words.keyword(*_RACE):
        return _RACE[verb](words, table.race_of(tag).name)
    raise Unreadable(f"A race takes {listed(f'`{each}`' for each in _RACE)}.")


def edit(table: Table, line: str) -> list[str]:
    words, turn = OrderWords(table, line), TurnContext(table, "")
    report = _edit(words)
    words.finish()
    destroy_surplus(turn)
    close_battles(turn)
    # A squadron that the edit took out of a battle no longer fights in it.
    for lead, combatant in table.combatants.items():
        there = {each.tag for fleet in table.friends(combatant.alliance, combatant.at) for each in table.aboard(fleet)}
        table.combatants[lead] = replace(combatant, squadrons=tuple(tag for tag in combatant.squadrons if tag in there))
    table.over, table.winner = False, None
    victory.check_end(TurnContext(table, ""), turn_over=False)
    return [report, *(narrate(table, each.event).outcome for each in turn.logged_events)]
