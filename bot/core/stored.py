"""Reading JSON that Airboss itself has stored."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel

FORMAT = 2  # of stored games, backups and exports
Json = dict[str, Any]
Upgrades = Mapping[int, Callable[[Json], None]]  # each changes JSON in place, from the format of its key to the next


def load[Model: BaseModel](model: type[Model], text: str | bytes) -> Model:
    """A key that the model does not know is an error at any depth, so a renamed field cannot load as its default."""
    return model.model_validate_json(text, extra="forbid")


def rename(data: Json, **new_names: str) -> None:
    """For an upgrade step: rename each of these keys, if it is there."""
    for old, new in new_names.items():
        if old in data:
            data[new] = data.pop(old)
