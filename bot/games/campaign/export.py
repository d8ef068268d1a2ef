"""The position, for an export."""

from dataclasses import asdict
from typing import Any

from bot.games.campaign.components import Fleet, Squadron
from bot.games.campaign.hexes import numbered
from bot.games.campaign.rules.capacity import capacity
from bot.games.campaign.rules.strength import compot, squadron_compot
from bot.games.campaign.rules.supply import supplied
from bot.games.campaign.rules.victory import race_score
from bot.games.campaign.ship_lists import write_list
from bot.games.campaign.state import Table


def _fleet(table: Table, fleet: Fleet) -> dict[str, Any]:
    return {
        "tag": fleet.tag,
        "side": fleet.race,
        "kind": "base" if table.is_fixed(fleet) else "fleet",
        "name": fleet.name,
        "hex": numbered(fleet.at),
        "ships": write_list(table, fleet.ships, fleet.race),
        "compot": compot(table, [fleet]),
        "capacity": capacity(table, fleet.ships, fleet.race),
        "fighters": sum(ship.fighters for ship in fleet.ships),
        "heavy_fighters": sum(ship.heavy for ship in fleet.ships),
        "supplied": supplied(table, fleet),
        "support": fleet.support,
    }


def _squadron(table: Table, squadron: Squadron) -> dict[str, Any]:
    return {
        "tag": squadron.tag,
        "side": squadron.race,
        "kind": "squadron" if squadron.craft == "heavy" else "flotilla",
        "fleet": squadron.fleet,
        "strength": squadron.strength,
        "compot": squadron_compot(table, squadron),
    }


def export(table: Table) -> dict[str, Any]:
    return {
        "map": list(table.size),
        "options": table.options.model_dump(),
        "mover": table.mover,
        "races": [
            {
                "name": race.name,
                "tag": race.tag,
                "alliance": race.alliance,
                "ep": race.ep,
                "points": race_score(table, race.name),
            }
            for race in table.races.values()
        ],
        "worlds": [asdict(world) | {"at": numbered(world.at)} for world in table.worlds.values()],
        "units": [
            *(_fleet(table, fleet) for fleet in table.fleets.values()),
            *(_squadron(table, squadron) for squadron in table.squadrons.values()),
        ],
    }
