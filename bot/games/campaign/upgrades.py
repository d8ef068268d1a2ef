"""Bringing a campaign stored in an earlier format up to this one."""

from bot.core.stored import Json, Upgrades, rename


def _from_format_1(state: Json) -> None:
    table = state["table"]
    rename(table, camps="combatants", launched="last_ship_id")
    for race in table["races"].values():
        rename(race, fleets="last_fleet_number")
    for fleet in table["fleets"].values():
        rename(fleet, stocked="began_in_supply")
    for combatant in table["combatants"].values():
        rename(combatant, owed="damage_to_take")


UPGRADES: Upgrades = {1: _from_format_1}
