"""Reading the files that people bring, within limits that keep a parser quick."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator

from bot.core.errors import BadFile
from bot.core.text import code, escape, forwards

MOST_BYTES = 256_000
MOST_FLEET_BYTES = 8_000_000  # other tools put pictures in theirs
MOST_DEPTH = 32
MOST_DIGITS = 30  # of a whole number
MOST_VALUES, MOST_TABLES = 500_000, 60_000  # in JSON, where a few bytes can cost a kilobyte of faults
MOST_FAULTS = 20_000  # pydantic can list the first only by listing all
TOO_DEEP = f"The file is nested too deeply: the limit is {MOST_DEPTH} levels."
# tomllib's time and memory grow with the square of a dotted key's length, so one is looked for beforehand.
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MOST_DEPTH}}}""")
_DEEP_OPENING = re.compile(rf"(?:[^\[\]{{}}]*+[\[{{]){{{MOST_DEPTH + 1}}}")
_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_FENCE = "```"
_LANGUAGE = re.compile(r"\A(?:[a-z]+5?(?=[ \t]*\r?\n)|json5?)", re.IGNORECASE)  # named after an opening fence
JSON_START = re.compile(r"\s*+(\{|\[\s*+[{\]])")
_TYPESET = set("“”‘’–—−\xa0")


def _one_line(text: str) -> str:
    text = " ".join(forwards(text).split())
    if any(unicodedata.category(character) == "Cc" for character in text):
        raise ValueError("it has a control character")
    return text


def _tag(text: str) -> str:
    tag = text.strip().upper()
    if not re.fullmatch(r"[A-Z]{1,4}[0-9]{1,3}", tag):
        raise ValueError(f"the tag '{tag}' must be up to four letters and then a number, such as B1")
    return tag


def require_unique(**names: Iterable[str]) -> None:
    """Raise an error if a name is used twice, in any case. Each keyword says what its names are, as in `tag=`."""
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
    def _lower_case_keys(cls, data: Any) -> Any:
        return {str(key).lower(): value for key, value in data.items()} if isinstance(data, dict) else data


def check_size(size: int, limit: int = MOST_BYTES) -> None:
    if size > limit:
        raise BadFile(f"The file is over the limit of {limit // 1000} KB.")


def decode(data: bytes, limit: int = MOST_BYTES) -> str:
    """A file's text, without any byte-order mark."""
    check_size(len(data), limit)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadFile("The file is not UTF-8 text. Save it again as plain text, in UTF-8.") from None


def unfenced(text: str) -> str:
    """Strip the code fence from text that was copied from a chat, and keep its line numbers."""
    before, opening, rest = text.partition(_FENCE)
    inside, closing, after = rest.rpartition(_FENCE)
    if not closing:
        inside, after = rest, ""
    in_comment = "#" in before.rpartition("\n")[2]
    in_string = any(mark in before + after for mark in "={")
    if not opening or in_comment or in_string:
        return text
    return "\n" * before.count("\n") + _LANGUAGE.sub("", inside)


def check_json(text: str) -> None:
    """Refuse JSON that has too many values to parse and check quickly."""
    if not _has_too_many_values(text):
        return
    # Commas and brackets inside strings do not count, unless there are too many strings to take out quickly.
    if text.count('"') <= 4 * MOST_VALUES and not _has_too_many_values(_JSON_STRING.sub("", text)):
        return
    if _DEEP_OPENING.match(text):
        raise BadFile(TOO_DEEP)
    raise BadFile(f"The file is over the limit of {MOST_VALUES} values, or of {MOST_TABLES} sets of them.")


def _has_too_many_values(text: str) -> bool:
    return text.count("{") > MOST_TABLES or text.count(",") + text.count("[") > MOST_VALUES


def check_shape(data: Any, depth: int = 0) -> None:
    """Refuse parsed data that is nested too deeply to walk, or has a number too long to print."""
    if depth > MOST_DEPTH:
        raise BadFile(TOO_DEEP)
    if isinstance(data, dict | list):
        children = data.values() if isinstance(data, dict) else data
        for each in children:
            check_shape(each, depth + 1)
    elif isinstance(data, int) and abs(data) >= 10**MOST_DIGITS:
        raise BadFile(f"The file has a number of over {MOST_DIGITS} digits.")


def read_toml(data: bytes) -> dict[str, Any]:
    """Parse a TOML file, with its top-level keys in lower case."""
    text = unfenced(decode(data))
    if JSON_START.match(text):
        raise BadFile("The file is JSON, and a scenario is written in TOML. A ship or fleet file goes to `/fleet add`.")
    if _LONG_KEY.search(text):
        raise BadFile(TOO_DEEP)
    try:
        found = tomllib.loads(text)
        check_shape(found)
        return {key.lower(): value for key, value in found.items()}
    except RecursionError:
        raise BadFile(TOO_DEEP) from None
    except ValueError as error:
        raise BadFile(f"The file is not valid TOML: {escape(str(error)[:300])}.{typeset_advice(text)}") from None


def typeset_advice(text: str) -> str:
    """A hint to add to a syntax error, if the text seems to have been through a phone or a word processor."""
    return " Check its curly quotes, long dashes and hard spaces." if _TYPESET & set(text) else ""


def validate[Model: BaseModel](
    model: type[Model], data: Mapping[str, Any], *, extra: Literal["forbid"] | None = None
) -> Model:
    """Build a model from a file's data, or refuse the file with a list of its first few faults."""
    try:
        return model.model_validate(data, extra=extra)
    except ValidationError as error:
        if error.error_count() > MOST_FAULTS:
            raise BadFile(f"The file can't be used: it has over {MOST_FAULTS} faults. Is it the right one?") from None
        faults = [
            f"- {code(_location(fault['loc']))}: {escape(_fault_message(fault['type'], fault['msg'])[:400])}"
            for fault in error.errors(include_url=False)[:5]
        ]
        raise BadFile("\n".join(["The file can't be used:", *faults])) from None


def _location(path: Iterable[int | str]) -> str:
    """Where a fault is, as in `sides.2.name`. Lists are counted from 1."""
    parts = (str(part + 1) if isinstance(part, int) else part for part in path)
    return ".".join(parts) or "file"


def _fault_message(kind: str, message: str) -> str:
    match kind:
        case "missing":
            return "this is missing"
        case "extra_forbidden" | "unexpected_keyword_argument":
            return "there is no such key; check its spelling"
        case "model_type" | "dataclass_type":
            return "this should be a set of keys and values"
    return message.removeprefix("Value error, ")
