"""What a side can pick from: the files that it has uploaded, and the classes in the bundled scenarios."""

from functools import cache
from importlib.resources import files

from bot.games.fullthrust.fleets.limits import MOST_UNITS
from bot.games.fullthrust.fleets.models import FleetList, ShipClass
from bot.games.fullthrust.fleets.readers import read_file
from bot.games.fullthrust.fleets.readers.contents import MOST_DESIGNS, FileContents, design_key


@cache
def bundled() -> list[ShipClass]:
    """The classes in the bundled scenarios."""
    contents = FileContents("the bundled scenarios")
    for file in sorted((files("bot.games.fullthrust") / "scenarios").iterdir(), key=lambda file: file.name):
        for ship_class in read_file(file.read_bytes()).classes:
            contents.add_class(ship_class)
    return contents.classes


def keep_upload(fleet_list: FleetList, contents: FileContents) -> None:
    """Keep what a file holds, to be picked from. Each of its designs replaces the earlier ships of that name."""
    older = [each for each in fleet_list.uploaded_classes if each not in contents.classes]
    fleet_list.uploaded_classes, fleet_list.classes_in_last_file = (
        [*contents.classes, *older][:MOST_DESIGNS],
        len(contents.classes),
    )
    names = {design_key(each.name) for each in contents.classes}
    ships = contents.ships or [ship for ship in contents.scenario_ships if not ship.wear.is_new]
    earlier = [ship for ship in fleet_list.uploaded_ships if design_key(ship.ship_class.name) not in names]
    fleet_list.uploaded_ships = [*(ship.with_tag("") for ship in ships), *earlier][:MOST_UNITS]


def on_offer(fleet_list: FleetList) -> list[ShipClass]:
    """The classes that a side can pick. An upload hides a bundled class of the same name, and an older upload."""
    offers: dict[str, ShipClass] = {}
    for ship_class in (*fleet_list.uploaded_classes, *bundled()):
        offers.setdefault(design_key(ship_class.name), ship_class)
    return list(offers.values())
