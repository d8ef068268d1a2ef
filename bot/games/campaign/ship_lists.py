"""Lists of ships as players write them: `D7C, 3xD5, 2x(F5), CV+MEC+EFF, TGA+VAP, captured CM`."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from bot.core.errors import Illegal, Unreadable
from bot.core.text import code, listed, tidy
from bot.games.campaign.components import Ship
from bot.games.campaign.state import Table

MOST_OF_A_KIND = 200
MOST_IN_A_GROUP = 8
_WORD = re.compile(r"[^\s,]+")
_COUNT = re.compile(r"(\d{1,4})\s*[X×*]?\s*")

Member = tuple[str, bool]  # a class's code, and whether it is crippled
Piece = tuple[Ship, ...]  # what one counter stands for: a ship, or an unbreakable group


@dataclass(frozen=True, slots=True)
class Pick:
    """So many of one counter. Its members include a tug's pods."""

    members: tuple[Member, ...]
    count: int = 1
    race: str | None = None
    captured: bool = False

    def __str__(self) -> str:
        body = "+".join(f"({name})" if crippled else name for name, crippled in self.members)
        marks = ["captured"] if self.captured else []
        if self.race:
            marks.append(self.race)
        text = " ".join([*marks, body])
        if self.count <= 1:
            return text
        return f"{self.count}x {text}" if marks else f"{self.count}x{text}"


def read_list(table: Table, text: str) -> tuple[Pick, ...]:
    text = re.sub(r" \+ ?", "+", " ".join(tidy(text).upper().split()).replace("( ", "(").replace(" )", ")"))
    text = re.sub(r"\((\d+)\s*[X×*]\s*", r"\1X(", text)  # `(2xF5)` is `2x(F5)`
    races = {name.upper(): name for name in table.races}
    picks, pick, crippled = [], Pick(()), False
    for word in _WORD.findall(text.rstrip(". ")):
        if word in races:
            pick = replace(pick, race=races[word])
        elif word in ("CAPTURED", "CRIPPLED"):
            pick, crippled = replace(pick, captured=pick.captured or word == "CAPTURED"), crippled or word == "CRIPPLED"
        elif (alone := _COUNT.fullmatch(word)) and word not in _codes(table):
            pick = replace(pick, count=int(alone[1]))
        elif word not in ("X", "×", "*", "AND"):
            number, members = _read_counter(table, word)
            members = tuple((name, marked or crippled) for name, marked in members)
            picks.append(replace(pick, members=members, count=pick.count * number))
            pick, crippled = Pick(()), False
    if not picks or pick != Pick(()) or crippled:
        raise Unreadable("A ship's class is missing. Write a list such as `D7C, 3xD5, (F5)`.")
    if not all(1 <= each.count <= MOST_OF_A_KIND and len(each.members) <= MOST_IN_A_GROUP for each in picks):
        raise Unreadable(f"A list takes 1 to {MOST_OF_A_KIND} of a class, and a group up to {MOST_IN_A_GROUP} ships.")
    return tuple(picks)


def _codes(table: Table) -> set[str]:
    return {design.code for design in table.designs.values()}


def _read_counter(table: Table, word: str) -> tuple[int, tuple[Member, ...]]:
    """Read one word as a count and members. `3CV` is the scenario's group if it has one, or else three carriers."""
    names = "|".join(map(re.escape, sorted({*_codes(table), *table.groups}, key=len, reverse=True)))
    member = re.compile(rf"(?:(\d{{1,4}})[X×*]?)??(\()?({names})(?(2)\))(?:\+(?!$)|$)")
    number, members, place = 1, list[Member](), 0
    while place < len(word):
        found = member.match(word, place)
        if not found:
            raise Unreadable(
                f"{code(word, 30)} is no class of ship. The classes are {listed(sorted(_codes(table)), 40)}."
            )
        times, parts = int(found[1] or 1), [(found[3], bool(found[2]))]
        if found[3] in table.groups:
            parts = [(name, bool(found[2])) for name in table.groups[found[3]].split()]
        number, times = (times, 1) if not place else (number, min(times, MOST_IN_A_GROUP + 1))
        members += parts * times
        place = found.end()
    return number, tuple(members)


def pieces(ships: Iterable[Ship]) -> list[Piece]:
    """The ships, with each unbreakable group together."""
    found: dict[int, list[Ship]] = {}
    for ship in ships:
        found.setdefault(ship.group or ship.id, []).append(ship)
    return [tuple(members) for members in found.values()]


def pick_of(table: Table, piece: Piece, race: str | None = None) -> Pick:
    """How a piece would be written in a fleet of this race."""
    members, builder, captured = _marks(table, piece, race)
    return Pick(members, 1, builder, captured)


def _marks(table: Table, piece: Piece, race: str | None) -> tuple[tuple[Member, ...], str | None, bool]:
    """A piece's members, its builder if that is foreign, and whether it was captured."""
    first = piece[0]
    foreign = race not in (None, first.race) and not first.captured
    return _members(table, piece), first.race if foreign else None, first.captured


def _members(table: Table, piece: Piece) -> tuple[Member, ...]:
    """A piece's hulls, and then its pods."""
    hulls = [(table.design(ship).code, ship.crippled) for ship in piece]
    pods = [(table.designs[pod].code, False) for ship in piece for pod in ship.pods]
    return *hulls, *pods


def write_list(table: Table, ships: Iterable[Ship], race: str | None = None) -> str:
    """The ships as a player would list them."""
    counted = Counter(_marks(table, piece, race) for piece in pieces(ships))
    return comma_separated(
        Pick(members, number, builder, captured) for (members, builder, captured), number in counted.items()
    )


def comma_separated(picks: Iterable[object]) -> str:
    return ", ".join(map(str, picks))


def with_one(picks: Sequence[Pick], pick: Pick) -> tuple[Pick, ...]:
    """The list with one more of this counter."""
    same = [each for each in picks if replace(each, count=1) == pick]
    return *(each for each in picks if each not in same), replace(pick, count=1 + sum(each.count for each in same))


def matching(table: Table, among: Iterable[Piece], pick: Pick, race: str) -> list[Piece]:
    """The pieces that a pick could mean, the likeliest first. Marks that are given must fit."""
    names = {name for name, _ in pick.members}

    def fits(piece: Piece) -> bool:
        first = piece[0]
        return (
            table.design(first).code in names
            and pick.race in (None, first.race)
            and pick.captured <= first.captured
            and _could_mean(pick.members, _members(table, piece), hull_count=len(piece))
        )

    def unlikeliness(piece: Piece) -> tuple[bool, bool, int, int]:
        first = piece[0]
        return first.captured, first.race != race, sum(ship.crippled for ship in piece), len(first.pods)

    return sorted(filter(fits, among), key=unlikeliness)


@lru_cache(maxsize=1024)
def _could_mean(written: tuple[Member, ...], members: tuple[Member, ...], *, hull_count: int) -> bool:
    """Whether what is written names all of a piece's hulls, and no pod or cripple that it does not have."""
    wanted = Counter(name for name, _ in written)
    cripples = Counter(name for name, crippled in written if crippled)
    hulls = Counter(name for name, _ in members[:hull_count])
    crippled = Counter(name for name, crippled in members if crippled)
    return hulls <= wanted <= Counter(name for name, _ in members) and cripples & hulls <= crippled


def select(table: Table, ships: Sequence[Ship], picks: Iterable[Pick], race: str, owner: str) -> list[Ship]:
    """The ships that a list means. `owner` names whose they are, for a refusal."""
    left, chosen = pieces(ships), set[int]()
    # The most exact first, so that `F5, (F5)` cannot spend the cripple on the first.
    for pick in sorted(picks, key=lambda pick: -len(str(replace(pick, count=1)))):
        found = matching(table, left, pick, race)[: pick.count]
        if len(found) < pick.count:
            names = {name for name, _ in pick.members}
            bound = any(ship.group and table.design(ship).code in names for ship in ships)
            hint = " An unbreakable group goes whole, and is written whole." if bound else ""
            raise Illegal(
                f"There is no {code(str(pick))} in {owner}: {code(write_list(table, ships, race), 400)}.{hint}"
            )
        chosen.update(ship.id for piece in found for ship in piece)
        left = [piece for piece in left if piece[0].id not in chosen]
    return [ship for ship in ships if ship.id in chosen]
