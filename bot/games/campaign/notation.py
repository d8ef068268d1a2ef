"""Reading an order line. `str` of an order writes one."""

import re
from collections.abc import Callable
from dataclasses import replace

from bot.core.errors import Illegal, Unreadable
from bot.core.orders import Clear, Order
from bot.core.text import code, listed
from bot.games.campaign import orders
from bot.games.campaign.names import OrderWords, is_race
from bot.games.campaign.orders import CraftLoss, LossPolicy, RetreatCondition
from bot.games.campaign.ship_lists import Pick, read_list
from bot.games.campaign.state import Reaction, Table

_NUMBER = re.compile(r"([0-9]{1,3})(?![0-9])\s*(?:(?:heavy\s*)?fighters?\b|pfs?\b)?", re.IGNORECASE)
_RISK = re.compile(r"(?<![\s,])[\s,]++(?:(anyway|confirm)\b)?[\s,]*+(?:losing\s+(\S+?))?[\s.]*+$", re.IGNORECASE)
_POLICIES: dict[str, LossPolicy] = {"spread": "spread", "fighters first": "fighters", "sacrifice": "sacrifice"}
_REACTIONS: dict[str, Reaction | None] = {"stronger": "stronger", "always": "always", "never": "never", "default": None}


def _up_to(words: OrderWords, pattern: str) -> str:
    """The text up to the first of these words, or to the end."""
    found = words.match(re.compile(rf".*?(?=(?:^|[\s,])(?:{pattern})(?![\w+])|$)", re.IGNORECASE))
    return found[0] if found else ""


def _number(words: OrderWords, example: str) -> int:
    if found := words.match(_NUMBER):
        return int(found[1])
    raise Unreadable(f"Say how many, as in `{example}`.")


def _mixed(words: OrderWords, text: str) -> tuple[tuple[Pick, ...], tuple[str, ...]]:
    """A list of ships, with squadrons' tags anywhere in it."""
    parts = re.split(r"([\s,]+)", text)
    tags = tuple(dict.fromkeys(part.upper() for part in parts if part.upper() in words.table.squadrons))
    rest = "".join(part for part in parts if part.upper() not in (*tags, "WITH"))
    return read_list(words.table, rest) if rest.strip(" ,") or not tags else (), tags


def _waypoints(words: OrderWords) -> tuple[int, ...]:
    return words.place(), *iter(words.known_place, None)


def _move(words: OrderWords, unit: str) -> Order:
    words.keyword("to")
    return orders.Move(unit, _waypoints(words), bool(words.keyword("press on")))


def _join(words: OrderWords, unit: str) -> Order:
    words.keyword("with", "into")
    return orders.Join(unit, words.fleet())


def _split(words: OrderWords, unit: str) -> Order:
    ships, squadrons = _mixed(words, _up_to(words, r"to|join|move|as\s+[a-z][0-9]+"))
    tag = words.fleet() if words.keyword("as") else None
    goal = words.keyword("to", "join", "move to", "move")
    waypoints, fleet = tuple[int, ...](), None
    if goal and (at := words.known_place()):
        waypoints = (at, *iter(words.known_place, None))
    elif goal:
        fleet = words.fleet()
    if words.keyword("as"):
        tag = words.fleet()
    if words.keyword("with"):
        more, squadrons = _mixed(words, words.remainder())
        ships += more
    if not ships:
        raise Illegal("5H.31: a squadron moves only with ships. List those that carry it.")
    return orders.Split(unit, ships, squadrons, waypoints, fleet, tag)


def _react(words: OrderWords, unit: str) -> Order:
    words.keyword("if")
    if not (when := words.keyword(*_REACTIONS)):
        raise Unreadable("A fleet reacts `always`, `never`, if `stronger`, or by `default` as its doctrine says.")
    return orders.React(unit, _REACTIONS[when], bool(words.keyword("this turn")))


def _build(words: OrderWords, unit: str) -> Order:
    return orders.Build(unit, () if words.keyword("none", "nothing") else read_list(words.table, words.remainder()))


def _repair(words: OrderWords, unit: str) -> Order:
    if words.keyword("all") or not words:
        return orders.Repair(unit)
    return orders.Repair(unit, () if words.keyword("none") else read_list(words.table, words.remainder()))


def _host(words: OrderWords) -> str | None:
    words.keyword("by", "through", "with", "via")
    return words.table.race_of(words.unit().tag).name if words else None


def _assign(words: OrderWords, unit: str) -> Order:
    words.keyword("to")
    return orders.Assign(unit, words.fleet())


def _transfer(words: OrderWords, unit: str) -> Order:
    number = None if words.keyword("all") else _number(words, f"{unit} transfer 2 from K3")
    if number == 0 or not (way := words.keyword("to", "from")):
        raise Unreadable(f"Write `{unit} transfer 2 from <fleet>`, or `{unit} transfer all to <fleet>`.")
    return orders.Transfer(unit, number, "to" if way == "to" else "from", words.unit().tag)


def _force(words: OrderWords, unit: str) -> Order:
    best = words.keyword("best") or not words
    without = words.keyword("without", "except")
    if best and not without:
        return orders.Force(unit)
    return orders.Force(unit, *_mixed(words, words.remainder()), best=bool(without))


def _intensity(words: OrderWords, unit: str) -> Order:
    if words.keyword("odds", "by odds", "by the odds"):
        return orders.Intensity(unit, None)
    if not 1 <= (level := _number(words, f"{unit} intensity 2")) <= 4:
        raise Illegal("CW-15: an intensity is from 1 to 4, or `odds`.")
    return orders.Intensity(unit, level)


def _direct(words: OrderWords, unit: str) -> Order:
    words.keyword("at", "on")
    if simple := words.keyword("best", "none"):
        return orders.Direct(unit, None if simple == "best" else ())
    kill = words.keyword("kill", "destroy")
    targets = read_list(words.table, re.sub(r"(?i)\s(?:else|or)\s", ",", _up_to(words, "kill|destroy")))
    if any(pick.count > 1 for pick in targets):
        raise Illegal("CW-17: damage is directed at one unit a round.")
    return orders.Direct(unit, targets, bool(words.keyword("kill", "destroy") or kill))


def _losses(words: OrderWords, unit: str) -> Order:
    first: list[Pick | CraftLoss] = []
    for item in filter(str.strip, _up_to(words, "then|spread|sacrifice|fighters first").split(",")):
        found = re.fullmatch(r"\s*(?:([1-9][0-9]?)\s*[x×]?\s*)?(fighter|pf|[a-z][hp][0-9])s?\s*", item, re.IGNORECASE)
        if found and (found[2].upper() in words.table.squadrons or found[2].isalpha()):
            first.append(
                CraftLoss(
                    f"{found[2].lower()}s" if found[2].isalpha() else found[2].upper(), int(found[1] or 0) or None
                )
            )
        else:
            first += read_list(words.table, item)
    words.keyword(",")
    words.keyword("then")
    return orders.Take(unit, tuple(first), _POLICIES[words.keyword(*_POLICIES) or "spread"])


def _retreat(words: OrderWords, unit: str) -> Order:
    order = orders.Retreat(unit)
    while words.rest.strip(" .,"):
        word = words.keyword("if weaker", "if outgunned", "after", "never", "now", "to")
        nerves: dict[str | None, RetreatCondition] = {
            "if weaker": "weaker",
            "if outgunned": "outgunned",
            "never": "never",
            "now": "now",
        }
        if word in nerves:
            order = replace(order, nerve=nerves[word])
        elif word == "after":
            words.keyword("round")
            order = replace(order, rounds=max(1, _number(words, f"{unit} retreat after 2")))
            words.keyword("rounds", "round")
        else:
            order = replace(order, to=words.place())
    return orders.Retreat(unit, "never") if order.nerve == "never" else order


def _retrograde(words: OrderWords, unit: str) -> Order:
    words.keyword("to")
    return orders.Retrograde(unit, words.place())


Verbs = dict[str, Callable[[OrderWords, str], Order]]
_RACE: Verbs = {"build": _build}
_SQUADRON: Verbs = {
    "assign": _assign,
    "release": lambda _, unit: orders.Assign(unit, None),
    "buy": lambda words, unit: orders.Buy(unit, _number(words, f"{unit} buy 4")),
    "transfer": _transfer,
}
_FLEET: Verbs = {
    "move": _move,
    "join": _join,
    "split": _split,
    "react": _react,
    "repair": _repair,
    "buy": _SQUADRON["buy"],
    "expedition": lambda words, unit: orders.Support(unit, "expedition", _host(words)),
    "adopt": lambda words, unit: orders.Support(unit, "adopted", _host(words)),
    "recall": lambda _, unit: orders.Support(unit, None),
    "force": _force,
    "intensity": _intensity,
    "direct": _direct,
    "take": _losses,
    "retreat": _retreat,
    "stay": lambda _, unit: orders.Retreat(unit, "never"),
    "retrograde": _retrograde,
}
_SYNONYMS = {"to": "move", "go": "move", "merge": "join", "detach": "split", "adopted": "adopt", "lose": "take"}


def read(table: Table, line: str) -> Order:
    risk = _RISK.search(line)
    order = OrderWords(table, line[: risk.start()] if risk else line).one_reading(_read)
    if risk and isinstance(order, orders.Risk) and any(risk.groups()):
        return replace(order, anyway=True, losing=risk[2] and OrderWords(table, risk[2]).squadron())
    return order


def _read(words: OrderWords) -> Order:
    table = words.table
    if words.keyword("all"):
        raise Unreadable("None of your units has anything to decide now.")
    if words.keyword("build"):
        raise Unreadable(f"Start with your race's letter, as in `{next(iter(table.races.values())).tag} build 2xF5`.")
    unit = words.unit().tag
    verbs = _SQUADRON if unit in table.squadrons else _RACE if is_race(unit) else _FLEET
    verb = words.keyword("hold", "-", "clear", *_FLEET, *_SQUADRON, *_RACE, *_SYNONYMS)
    verb = _SYNONYMS.get(verb or "", verb) or ("move" if words.rest[:1].isdecimal() else None)
    if verb in ("hold", "-", "clear"):
        return Clear(unit) if verb == "clear" else orders.Hold(unit, verbs is _FLEET)
    if verb in verbs:
        return verbs[verb](words, unit)
    if verbs is _SQUADRON and verb in ("move", "split", "join", "react", "retreat", "retrograde"):
        raise Illegal("5H.31: a squadron moves and reacts only with its ships, so give the order to its fleet.")
    if verbs is _SQUADRON and verb in ("adopt", "expedition"):
        raise Illegal("5H.26: a casual squadron cannot be adopted or go with an expedition.")
    if verb == "build":
        raise Unreadable(f"The race builds: write `{unit[0]} build {words.rest[:40].replace('`', '')}`.")
    what = (
        f"{code(verb or words.rest, 30)} is not an order for **{unit}**." if verb or words else "The order is missing."
    )
    raise Unreadable(f"{what} It takes {listed((f'`{each}`' for each in (*verbs, 'hold')), 20)}.")
