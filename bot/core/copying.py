"""A quick copy of a game's state, to play on without changing the original."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from typing import Any

from pydantic import BaseModel

_PLAIN: frozenset[type] = frozenset({str, int, float, bool, type(None), tuple, frozenset})


def copy_state[State: BaseModel](state: State) -> State:
    """Whatever can change is copied. Whatever is frozen is shared, so nothing inside it may ever be changed."""
    copied: State = _copy(state)
    return copied


def shallow_copy[Item](item: Item) -> Item:
    """A dataclass's copy that shares its lists. This is much quicker than `copy.copy`, for a class with slots."""
    kind: type = type(item)
    copied: Item = object.__new__(kind)
    for name in field_names(kind):
        setattr(copied, name, getattr(item, name))
    return copied


@cache
def field_names(kind: type) -> tuple[str, ...]:
    """A dataclass's fields, which are slow to list afresh."""
    return tuple(field.name for field in fields(kind))


def _copy(value: Any) -> Any:
    kind: type = type(value)
    return _copier(kind)(value)


@cache
def _copier(kind: type) -> Callable[[Any], Any]:
    if issubclass(kind, BaseModel):
        return _share if kind.model_config.get("frozen") else _copy_model
    if kind is list:
        return _copy_list
    if kind is dict:
        return _copy_dict
    if kind is set:
        return set
    if issubclass(kind, (*_PLAIN, Enum)) or (is_dataclass(kind) and vars(kind)["__dataclass_params__"].frozen):
        return _share
    if is_dataclass(kind):
        return _copy_dataclass
    raise TypeError(f"a state cannot hold a {kind.__name__}")


def _share(value: Any) -> Any:
    return value


# Most values are plain, so these test for that before they pay for a call.
def _copy_list(items: list[Any]) -> list[Any]:
    return [item if type(item) in _PLAIN else _copy(item) for item in items]


def _copy_dict(items: dict[Any, Any]) -> dict[Any, Any]:
    return {key: item if type(item) in _PLAIN else _copy(item) for key, item in items.items()}


def _copy_dataclass(item: Any) -> Any:
    kind: type = type(item)
    copied: Any = object.__new__(kind)
    for name in field_names(kind):
        value = getattr(item, name)
        setattr(copied, name, value if type(value) in _PLAIN else _copy(value))
    return copied


def _copy_model(model: BaseModel) -> BaseModel:
    """Copy a model by rebuilding it as pickle would, which is quicker than `model_copy`."""
    kind, values = type(model), vars(model)
    if len(values) > len(kind.__pydantic_fields__):  # the copy works out its cached properties for itself
        values = {name: values[name] for name in kind.__pydantic_fields__}
    copied = kind.__new__(kind)
    copied.__setstate__({"__dict__": _copy_dict(values), "__pydantic_fields_set__": set(model.model_fields_set)})
    return copied
