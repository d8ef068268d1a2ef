"""Bringing a battle stored in an earlier format up to this one."""

from bot.core.stored import Json, Upgrades, rename


def _from_format_1(state: Json) -> None:
    rename(state["table"], salvoes="markers")
    _rename_fleet_keys(state)


def _rename_fleet_keys(state: Json) -> None:
    rename(state, muster="player_fleets", yard="library")
    rename(state.get("library", {}), blueprints="classes", built="class_index", worn="wear", issued="original_points")
    if player_fleets := state.get("player_fleets"):
        rename(player_fleets, forces="by_side")
        for fleet_list in player_fleets["by_side"].values():
            rename(fleet_list, berths="ships", shelf="uploaded_classes")
            rename(fleet_list, latest="classes_in_last_file", reserve="uploaded_ships")
            for ship in fleet_list.get("ships", []) + fleet_list.get("uploaded_ships", []):
                rename(ship, blueprint="ship_class")


UPGRADES: Upgrades = {1: _from_format_1}
