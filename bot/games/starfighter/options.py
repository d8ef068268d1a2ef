"""The optional rules, which a scenario or the GM may set."""

from typing import Literal

from bot.core.files import Section
from bot.core.options import Setting, changed, describe, find


class Options(Section):
    arc: Literal["line", "cone"] = "line"
    solo: bool = False


def settings(options: Options) -> list[Setting]:
    """The options, as `/game settings` lists them."""
    return describe(options, {})


def with_setting(options: Options, name: str, value: str) -> Options:
    """A copy with one option set from the GM's words, or a refusal."""
    return changed(options, find(settings(options), name), value)
