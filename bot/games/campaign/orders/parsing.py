"""Phrases that several orders read."""

import re

from bot.core.errors import Unreadable
from bot.games.campaign.names import OrderWords
from bot.games.campaign.ship_lists import Pick, read_list

_NUMBER = re.compile(r"([0-9]{1,3})(?![0-9])\s*(?:(?:heavy\s*)?fighters?\b|pfs?\b)?", re.IGNORECASE)


def read_up_to(words: OrderWords, pattern: str) -> str:
    """The text up to the first of these words, or to the end."""
    found = words.match(re.compile(rf".*?(?=(?:^|[\s,])(?:{pattern})(?![\w+])|$)", re.IGNORECASE))
    return found[0] if found else ""


def read_number(words: OrderWords, example: str) -> int:
    if found := words.match(_NUMBER):
        return int(found[1])
    raise Unreadable(f"Say how many, as in `{example}`.")


def read_ships_and_squadrons(words: OrderWords, text: str) -> tuple[tuple[Pick, ...], tuple[str, ...]]:
    """A list of ships, with squadrons' tags anywhere in it."""
    parts = re.split(r"([\s,]+)", text)
    tags = tuple(dict.fromkeys(part.upper() for part in parts if part.upper() in words.table.squadrons))
    rest = "".join(part for part in parts if part.upper() not in (*tags, "WITH"))
    return read_list(words.table, rest) if rest.strip(" ,") or not tags else (), tags


def read_more_places(words: OrderWords) -> tuple[int, ...]:
    """Read hexes and worlds for as long as there are any."""
    places = []
    while at := words.known_place():
        places.append(at)
    return tuple(places)
