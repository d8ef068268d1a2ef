"""Autocomplete for order lines: only what is legal, with its range and dice."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from threading import concurrent_tee

from more_itertools import roundrobin

from bot.core.errors import Refusal
from bot.core.game import Unit
from bot.core.orders import Command, Order
from bot.core.text import shorten, tidy
from bot.core.viewers import Viewer
from bot.referee.drafting.lines import DETAIL, being_typed, without_detail
from bot.referee.drafting.stage_drafts import LegalLine, StageDraft, stage_drafts
from bot.referee.match import Match
from bot.referee.match_info import Seat

MOST = 25
LONGEST = 100


def complete(match: Match, user: int, command: Command | None, typed: str) -> list[tuple[str, str]]:
    """The labels and values to offer. Each keeps the lines already typed, since picking one replaces them all."""
    if match.info.phase != "playing":
        return []
    prefix, last = being_typed(typed)
    drafts = [draft for seat in match.seats_of(user) for draft in _drafts_for(match, seat, command)]
    labels: dict[str, str] = {}
    for legal in _legal_lines(match, match.viewer(user), drafts, last):
        value = prefix + legal.text
        if len(value) <= LONGEST and value not in labels:
            detail = legal.describe()
            labels[value] = shorten(f"{value}{DETAIL}{detail}" if detail else value, LONGEST)
        if len(labels) == MOST:
            break
    return [(label, value) for value, label in labels.items()]


def _drafts_for(match: Match, seat: Seat, command: Command | None) -> list[StageDraft]:
    """The seat's drafts that take a command's lines. With no command, those that can be written ahead."""
    asked = match.asked_about(seat)
    if command is None:
        drafts = stage_drafts(match, seat, match.stages_left)
        return [draft for draft in drafts if draft.stage.alternating or draft.stage not in asked[:1]]
    # Nothing after the last stage that this command serves need be worked out.
    while asked and not asked[-1].takes(command):
        asked.pop()
    return [draft for draft in stage_drafts(match, seat, asked) if draft.stage.takes(command)]


def _squeeze(text: str) -> str:
    return "".join(text.lower().split())


def _legal_lines(match: Match, viewer: Viewer, drafts: list[StageDraft], typed: str) -> Iterator[LegalLine]:
    """The line as typed, if it is whole and legal, and then the choices that begin like it."""
    view = match.view(viewer)
    name, _, rest = typed.partition(" ")
    with suppress(Refusal):
        typed = f"{match.game.display.unit(view, name).tag} {rest}"
    if rest:
        with suppress(Refusal):
            yield from _as_typed(drafts, match.game.orders.read(view, typed))
    yield from roundrobin(*_matches_by_unit(drafts, typed))  # so that the first unit cannot fill the list


def _as_typed(drafts: list[StageDraft], order: Order) -> Iterator[LegalLine]:
    for draft in drafts:
        if order.unit in draft.units and draft.stage.name in order.stages and (legal := draft.legal_line(order)):
            yield legal


def _matches_by_unit(drafts: list[StageDraft], typed: str) -> list[Iterator[LegalLine]]:
    wanted = _squeeze(typed)
    tag, space, _ = typed.lower().partition(" ")
    units = [(draft, unit) for draft in drafts for unit in draft.units]
    named = [(draft, unit) for draft, unit in units if unit.lower() == tag]
    if named and space:
        return [_matching(draft, _all_choices(draft, unit), wanted) for draft, unit in named]
    return [
        _matching(draft, _choices(draft, unit), wanted)
        for draft, unit in units
        if unit.lower().startswith(wanted) or wanted.startswith(unit.lower())
    ]


def _choices(draft: StageDraft, unit: str) -> Iterator[tuple[str, Order]]:
    return ((_squeeze(str(order)), order) for order, _ in draft.choices(unit))


def _all_choices(draft: StageDraft, unit: str) -> Iterator[tuple[str, Order]]:
    """Once a unit is named, every keystroke searches the same choices. Each is made when a search first reaches it."""
    cache, topic = draft.draft.view_cache, ("choices", draft.stage.name)
    [unread] = cache.get_or_compute(topic, unit, lambda: concurrent_tee(_choices(draft, unit), 1))
    [choices] = concurrent_tee(unread, 1)
    return choices


def _matching(draft: StageDraft, choices: Iterable[tuple[str, Order]], wanted: str) -> Iterator[LegalLine]:
    return (legal for text, order in choices if text.startswith(wanted) and (legal := draft.legal_line(order)))


def unit_named(match: Match, viewer: Viewer, typed: str) -> Unit:
    """Find a unit by its tag, its name, or the label that `units_like` gave it."""
    return match.game.display.unit(match.view(viewer), without_detail(tidy(typed[:LONGEST])))


def units_like(match: Match, viewer: Viewer, typed: str) -> list[tuple[str, str]]:
    """Autocomplete for a unit: the labels and tags of those that match."""
    wanted = typed.strip().casefold()
    labels = (
        (f"{unit.tag}{DETAIL}{unit.name or unit.side}", unit.tag)
        for unit in match.game.display.units(match.view(viewer))
    )
    return [(shorten(label, LONGEST), tag) for label, tag in labels if wanted in label.casefold()][:MOST]
