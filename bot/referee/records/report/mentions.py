"""Naming the GM on a page, which cannot show Discord's mentions."""

import re
from dataclasses import replace

from bot.referee.records.gm_acts import GmAct
from bot.storage.history import Entry

_BESIDE_TITLE = re.compile(r"(?<=The GM), <@\d+>,|<@\d+>, (?=the GM)")
_OPENING = re.compile(r"^(\W*)<@\d+>")


def with_gm_named(entry: Entry, gm: int) -> Entry:
    """The entry with "the GM" in place of the GM's mention. Other mentions are left for the page to hide."""
    if "<@" not in entry.outcome:
        return entry
    if entry.kind == GmAct.CHANGED_GM:
        return replace(entry, outcome="The game has a new GM.")
    text = _BESIDE_TITLE.sub("", entry.outcome)
    opening = _OPENING.match(text)
    if opening and (entry.kind == GmAct.RESTORED or opening[0].endswith(f"<@{gm}>")):
        text = _OPENING.sub(r"\1The GM", text)
    return replace(entry, outcome=text.replace(f"<@{gm}>", "the GM"))
