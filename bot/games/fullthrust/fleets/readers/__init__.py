"""Reading a fleet file: working out which tool wrote it, and passing it to that tool's reader."""

import json
import re
from collections.abc import Sequence
from typing import Any

from bot.core.errors import BadFile, UnknownFormat
from bot.core.files import (
    JSON_START,
    MOST_FLEET_BYTES,
    TOO_DEEP,
    check_json,
    check_shape,
    check_size,
    decode,
    read_toml,
    typeset_advice,
    unfenced,
)
from bot.core.text import code, escape, listed
from bot.games.fullthrust.fleets.limits import too_big
from bot.games.fullthrust.fleets.models import ShipClass
from bot.games.fullthrust.fleets.readers import builder, fleet_manager, managed_fleet, native, share_code
from bot.games.fullthrust.fleets.readers.contents import FileContents

FORMATS = (
    "Airboss reads a ship, fleet or share code from Perlkonig's ship builder; a `.FTDesign`, `.FTFleet` or catalogue "
    "from Full Thrust Fleet Manager; and its own TOML fleets and scenarios."
)
_SHARED = re.compile(r"\s*+[`<]?(https?://|N4I)")  # every code starts so, as every ship starts with a brace and a quote
_TOML_LINE = re.compile(r"""^[ \t]*+(?:\[++[a-z"']|[\w."'-]++[ \t]*+=)""", re.IGNORECASE | re.MULTILINE)
_OWN_KEYS = {"game", "designs", "ships", "sides"}
_UNREAD_KINDS = {  # Fleet Manager's other exports
    "FTCampaign": "a Fleet Manager campaign. Export one fleet from it",
    "FTStarmap": "a Fleet Manager star map. Export a fleet or a design",
}
_UNREAD_TOOLS = {  # by a key that gives each away
    "firecons": "an ftDamage ship, which has the four arcs of the second edition",
    "commands": "a saved game from the builder's game viewer. Export its ships from the ship builder",
}


def read_file(source: bytes, known: Sequence[ShipClass] = ()) -> FileContents:
    """Read a file in any supported format. `known` are earlier uploads, for a fleet that names its classes by id."""
    if source.startswith(b"PK\x03\x04"):
        raise _unknown("It is a zip file, such as a whole backup. Export one fleet or design.")
    text = unfenced(decode(source, MOST_FLEET_BYTES))
    if not text.strip():
        raise BadFile("The file is empty.")
    if JSON_START.match(text) or _SHARED.match(text):
        return read_code(text, known)
    if text.lstrip().startswith("<"):
        raise _unknown("It is a web page or XML. If it came from a link, use the page's own download button.")
    if text.lstrip().startswith(("//", "/*")):
        raise BadFile("The file starts with a comment, which JSON does not allow. Delete it, or export the file again.")
    check_size(len(source))
    if not _TOML_LINE.search(text):
        raise _unknown("It is neither JSON nor TOML.")
    data = read_toml(source)
    if _OWN_KEYS.isdisjoint(data):
        raise _unknown(f"It is TOML with no `designs`, and the keys {_keys(data)}.")
    return native.read(data)


def read_code(typed: str, known: Sequence[ShipClass] = ()) -> FileContents:
    """Read a share code or link, or the JSON itself."""
    typed = unfenced(typed)
    if typed.startswith("`"):
        typed = typed.strip().strip("`")
    data = _parse(typed if JSON_START.match(typed) else share_code.unpack(typed))
    contents = _read_list(data) if isinstance(data, list) else _read_object(data, known)
    if why := too_big([ship.design for ship in contents.ships]):
        raise BadFile(why)
    return contents


def _parse(text: str) -> Any:
    """Parse JSON, refusing what is too large, too deep or could not be stored."""
    check_json(text)
    try:
        data = json.loads(text, object_pairs_hook=_without_repeated_keys)
        check_shape(data)
        json.dumps(data, ensure_ascii=False).encode()  # half of a surrogate pair could never be stored or sent
    except RecursionError:
        raise BadFile(TOO_DEEP) from None
    except ValueError as error:
        cause = escape(str(error)[:200])
        raise BadFile(f"The file is not valid JSON: {cause}.{typeset_advice(text)} Export it again.") from None
    return data


def _read_list(data: list[Any]) -> FileContents:
    if any(map(builder.is_ship, data)):
        return builder.read_fleet({"ships": data})
    if any(map(builder.is_fleet, data)):
        return builder.read_presets(data)
    if any(map(fleet_manager.is_design, data)):
        return fleet_manager.read_catalogue({"designs": data})
    raise _unknown("It is a JSON list with no ship or fleet from the tools below.")


def _read_object(data: dict[str, Any], known: Sequence[ShipClass]) -> FileContents:
    kind = str(data.get("kind"))
    if other := _UNREAD_KINDS.get(kind) or next((what for key, what in _UNREAD_TOOLS.items() if key in data), None):
        raise _unknown(f"It looks like {other}.")
    if kind == "FTFleet" or managed_fleet.is_fleet(data.get("fleet")):
        return managed_fleet.read_fleet(data, known)
    if managed_fleet.is_fleet(data):
        return managed_fleet.read_fleet({"fleet": data}, known)
    if kind == "FTDesign" or fleet_manager.is_design(data.get("design")):
        return fleet_manager.read_design(data)
    if fleet_manager.is_design(data):
        return fleet_manager.read_design({"design": data})
    if fleet_manager.is_catalogue(data):
        return fleet_manager.read_catalogue(data)
    if builder.is_fleet(data):
        return builder.read_fleet(data)
    if builder.is_ship(data):
        return builder.read_ship(data)
    raise _unknown(f"It is JSON with no ship, fleet or catalogue from the tools below. Its keys are {_keys(data)}.")


def _unknown(what: str) -> BadFile:
    return UnknownFormat(f"This is not a format that Airboss reads. {what}\n{FORMATS}")


def _keys(data: dict[str, Any]) -> str:
    return listed((code(key, 20) for key in data), 6) or "none"


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Make a JSON object, and refuse a repeated key. Python would silently keep the last value."""
    data: dict[str, Any] = {}
    for key, value in pairs:
        if data.setdefault(key, value) != value:
            raise ValueError(f"the key '{key}' comes twice")
    return data
