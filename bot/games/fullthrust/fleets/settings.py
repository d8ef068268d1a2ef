"""The options that the GM may set before the start."""

import re
from typing import Any, Literal, get_args, get_origin

from pydantic import Field, ValidationError

from bot.core.errors import Refusal
from bot.core.files import Section
from bot.core.fleets import Setting
from bot.core.text import code, escape, listed, tidy
from bot.games.fullthrust.rules.options import apply_options
from bot.games.fullthrust.state import Battle, Options

UNLIMITED = "unlimited"
_EXAMPLES = {
    "attack_factors": (UNLIMITED, "3", "6"),
    "rack_points": ("4 12 24",),
    "points_limit": (UNLIMITED, "500", "1000", "1500", "2000", "3000"),
    "turns": ("6", "8", "12", "20"),
}


class _Terms(Section):
    turns: int = Field(ge=1, le=200)
    points_limit: int | None = Field(default=None, ge=1, le=1_000_000)


def settings(state: Battle) -> list[Setting]:
    values = state.table.options.model_dump() | {"turns": state.table.last_turn}
    values |= {"points_limit": state.muster.limit} if state.muster else {}
    return [Setting(name, _written(value), _EXAMPLES.get(name) or _choices(name)) for name, value in values.items()]


def _choices(name: str) -> tuple[str, ...]:
    kind = Options.model_fields[name].annotation
    return tuple(map(_written, get_args(kind) if get_origin(kind) is Literal else (True, False) * (kind is bool)))


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return UNLIMITED if value is None else " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _read(typed: str) -> Any:
    words = [int(word) if word.isdecimal() else word for word in re.findall(r"[^\s,/()\[\]\"]{1,20}", typed)]
    return words if len(words) != 1 else None if words[0] in (UNLIMITED, "none") else words[0]


def configure(state: Battle, name: str, typed: str) -> Setting:
    known = {each.name: each for each in settings(state)}
    key = re.sub(r"[\s-]+", "_", tidy(name).strip().lower())
    if key not in known:
        raise Refusal(f"There is no option called {code(name, 40)}. The options are {listed(map(code, known), 30)}.")
    table, change = state.table, {key: _read(tidy(typed).lower())}
    try:
        if key in _Terms.model_fields:
            terms = _Terms.model_validate({"turns": table.last_turn} | change)
            table.last_turn = terms.turns
            if state.muster and key == "points_limit":
                state.muster.limit = terms.points_limit
        else:
            table.options = Options.model_validate(table.options.model_dump() | change)
    except ValidationError as error:
        why, examples = escape(error.errors()[0]["msg"]), listed(map(code, known[key].examples))
        raise Refusal(f"`{key}` can't be {code(typed, 40)}. {why}. Try {examples}.") from None
    apply_options(table)
    return next(each for each in settings(state) if each.name == key)
