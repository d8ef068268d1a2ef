"""A game's options, as a GM sees and types them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, ValidationError

from bot.core.errors import Refusal
from bot.core.text import code, escape, listed, tidy

UNLIMITED = "unlimited"


@dataclass(frozen=True, slots=True)
class Setting:
    """One of a game's options, with its values as a GM types them."""

    name: str
    value: str
    examples: Sequence[str]


def describe(options: BaseModel, examples: Mapping[str, Sequence[str]]) -> list[Setting]:
    """Each option with its present value, and with either the given examples or all its possible values."""
    fields = type(options).model_fields
    return [
        Setting(name, _written(value), examples.get(name) or _choices(fields[name].annotation))
        for name, value in options
    ]


def unusual(options: BaseModel) -> list[str]:
    """A line for the board, if any option is not at its default."""
    usual = type(options)()
    changes = [f"`{name} = {_written(value)}`" for name, value in options if value != getattr(usual, name)]
    return [f"Options: {', '.join(changes)}"] if changes else []


def find(settings: Sequence[Setting], name: str) -> Setting:
    key = re.sub(r"[\s-]+", "_", tidy(name).strip().lower())
    for setting in settings:
        if setting.name == key:
            return setting
    known = listed((code(setting.name) for setting in settings), 30)
    raise Refusal(f"There is no option called {code(name, 40)}. The options are {known}.")


def changed[Options: BaseModel](options: Options, setting: Setting, typed: str) -> Options:
    """A copy of the options, with one set to the value that the GM typed."""
    try:
        return options.model_validate(options.model_dump() | {setting.name: _read(tidy(typed).lower())})
    except ValidationError as error:
        why, examples = escape(error.errors()[0]["msg"]), listed(map(code, setting.examples))
        raise Refusal(f"`{setting.name}` can't be {code(typed, 40)}. {why}. Try {examples}.") from None


def _choices(kind: Any) -> tuple[str, ...]:
    """Every value of an option's type, if they can be listed."""
    if kind is bool:
        return _written(True), _written(False)
    if get_origin(kind) is Literal:
        return tuple(map(_written, get_args(kind)))
    return ()


def _written(value: Any) -> str:
    """A value as a GM would type it."""
    if value is None:
        return UNLIMITED
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return str(value)


def _read(typed: str) -> Any:
    """A typed value as a word, a number, a list of those, or None for no limit."""
    words = re.findall(r"[^\s,/()\[\]\"]{1,20}", typed)
    values = [int(word) if word.isdecimal() else word for word in words]
    if len(values) != 1:
        return values
    return None if values[0] in (UNLIMITED, "none") else values[0]
