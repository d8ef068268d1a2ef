"""Reading the TOML files that GMs write."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator

from bot.core.errors import BadFile
from bot.core.text import code, escape

MOST_BYTES = 256_000
MOST_FLEET_BYTES = 8_000_000  # other tools put pictures in theirs
_TYPESET = set("“”‘’–—−\xa0")
Model = TypeVar("Model", bound=BaseModel)


def _one_line(text: str) -> str:
    text = " ".join(text.split())
    if any(unicodedata.category(character) == "Cc" for character in text):
        raise ValueError("it has a control character")
    return text


def _tag(text: str) -> str:
    tag = text.strip().upper()
    if not re.fullmatch(r"[A-Z]{1,4}[0-9]{1,3}", tag):
        raise ValueError(f"the tag '{tag}' must be up to four letters and then a number, such as B1")
    return tag


def require_unique(**names: Iterable[str]) -> None:
    for what, used in names.items():
        for name, times in Counter(name.upper() for name in used).items():
            if times > 1:
                raise ValueError(f"the {what} {name} is used {times} times")


Tag = Annotated[str, AfterValidator(_tag)]
Name = Annotated[str, AfterValidator(_one_line)]


class Section(BaseModel):
    """A table in a file. A misspelt key is an error, never a silent default."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _any_case(cls, data: Any) -> Any:
        return {str(key).lower(): value for key, value in data.items()} if isinstance(data, dict) else data


def check_size(size: int, limit: int = MOST_BYTES) -> None:
    if size > limit:
        raise BadFile(f"The file is over the limit of {limit // 1000} KB.")


def decode(data: bytes, limit: int = MOST_BYTES) -> str:
    check_size(len(data), limit)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadFile("The file is not UTF-8 text. Save it again as plain text, in UTF-8.") from None


def read_toml(data: bytes) -> dict[str, Any]:
    text = decode(data)
    try:
        return {key.lower(): value for key, value in tomllib.loads(text).items()}
    except RecursionError:
        raise BadFile("The file is nested too deeply.") from None
    except ValueError as error:
        curly = " Check its curly quotes, long dashes and hard spaces." if _TYPESET & set(text) else ""
        raise BadFile(f"The file is not valid TOML: {escape(str(error)[:300])}.{curly}") from None


def validate(model: type[Model], data: Mapping[str, Any]) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = [
            f"- {code('.'.join(str(part + 1 if isinstance(part, int) else part) for part in fault['loc']) or 'file')}: "
            + escape(_fault(fault["type"], fault["msg"])[:400])
            for fault in error.errors()[:5]
        ]
        raise BadFile("\n".join(["The file can't be used:", *faults])) from None


def _fault(kind: str, message: str) -> str:
    known = {
        "missing": "this is missing",
        "extra_forbidden": "there is no such key; check its spelling",
        "model_type": "this should be a set of keys and values",
    }
    return known.get(kind, message.removeprefix("Value error, "))
