"""Telling whose file this is, and handing it to that reader."""

import json
import re
from collections.abc import Sequence
from typing import Any

from bot.core.errors import BadFile
from bot.core.files import MOST_FLEET_BYTES, TOO_DEEP, check_json, check_shape, decode, read_toml
from bot.core.text import code, escape, listed
from bot.games.fullthrust.fleets.muster import Blueprint
from bot.games.fullthrust.fleets.readers import builder, fleet_manager, managed_fleet, native, share_code
from bot.games.fullthrust.fleets.readers.reading import Reading

FORMATS = "Airboss reads Perlkonig's ship builder, Full Thrust Fleet Manager, and its own TOML."
_JSON = re.compile(r"\s*(\{|\[\s*[{\]])")
_SHARED = re.compile(r"\s*(<?https?://|N4I)")  # every code starts so, since every ship starts with a brace and a quote
_OTHERS = {  # by a key that gives each away
    "firecons": "an ftDamage ship, which has the four arcs of the second edition",
    "commands": "a saved game from the builder's game viewer. Export its ships from the ship builder",
    "fleets": "a Fleet Manager campaign. Export one fleet from it",
}


def read_file(source: bytes, known: Sequence[Blueprint] = ()) -> Reading:
    """`known` are the designs already uploaded, for a fleet that names them by id."""
    if source.startswith(b"PK\x03\x04"):
        raise BadFile(f"This is a zip file, such as a whole backup. Export one fleet or design. {FORMATS}")
    text = decode(source, MOST_FLEET_BYTES)
    if not text.strip():
        raise BadFile("The file is empty.")
    if _JSON.match(text) or _SHARED.match(text):
        return read_code(text, known)
    try:
        data = read_toml(source)
    except BadFile as error:
        raise BadFile(f"{error} {FORMATS}") from None
    return native.read(data)


def read_code(typed: str, known: Sequence[Blueprint] = ()) -> Reading:
    """A share code or link, or the JSON itself."""
    check_json(text := typed if _JSON.match(typed) else share_code.unpack(typed))
    try:
        check_shape(data := json.loads(text, object_pairs_hook=_once_each))
        json.dumps(data, ensure_ascii=False).encode()  # half of a surrogate pair could never be stored or sent
    except RecursionError:
        raise BadFile(TOO_DEEP) from None
    except ValueError as error:
        raise BadFile(f"The file is not valid JSON: {escape(str(error)[:200])}. Export it again.") from None
    if isinstance(data, list):
        of_ships = all(isinstance(each, dict) and "hull" in each for each in data)
        return builder.read_fleet({"ships": data}) if of_ships else builder.read_presets(data)
    if other := next((what for key, what in _OTHERS.items() if key in data), None):
        raise BadFile(f"This looks like {other}. {FORMATS}")
    if "fleet" in data:
        return managed_fleet.read_fleet(data, known)
    if "design" in data or "tmf" in data:
        return fleet_manager.read_design(data if "design" in data else {"design": data})
    if "designs" in data:
        return fleet_manager.read_catalogue(data)
    if "ships" in data:
        return builder.read_fleet(data)
    if "hull" in data or "mass" in data:
        return builder.read_ship(data)
    keys = listed((code(key, 20) for key in data), 6) or "none"
    raise BadFile(f"This JSON has no ship, fleet or catalogue in it; its keys are {keys}. {FORMATS}")


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Python would keep the last of two lists of weapons, and say nothing."""
    data: dict[str, Any] = {}
    for key, value in pairs:
        if data.setdefault(key, value) != value:
            raise ValueError(f"the key '{key}' comes twice")
    return data
