"""Autocomplete for order lines: only what is legal, with its range and dice."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from bot.core.errors import Refusal
from bot.core.game import Unit
from bot.core.orders import Clear, Command, Order
from bot.core.text import shorten, tidy
from bot.core.viewers import Viewer
from bot.referee.drafting.lines import DETAIL, being_typed, without_detail
from bot.referee.drafting.stage_drafts import Offer, StageDraft, stage_drafts
from bot.referee.match import Match

MOST = 25
LONGEST = 100


def complete(match: Match, user: int, command: Command | None, typed: str) -> list[tuple[str, str]]:
    """Labels and values. Each keeps the lines already typed, since picking one replaces the whole option."""
    if match.info.phase != "playing":
        return []
    prefix, last = being_typed(typed)
    items = []
    for seat in match.seats_of(user):
        stages = match.stages_left if command is None else match.asked_about(seat)
        # Nothing after the last stage that this command serves need be worked out.
        while command and stages and not stages[-1].takes(command):
            stages.pop()
        items += [
            stage_draft
            for stage_draft in stage_drafts(match, seat, stages)
            if not command or stage_draft.stage.takes(command)
        ]
    if command is None:
        items = [
            stage_draft
            for stage_draft in items
            if stage_draft.stage not in match.asked_about(stage_draft.seat)[:1] or stage_draft.stage.alternating
        ]
    found: dict[str, str] = {}
    for offer in _offers(match, match.viewer(user), items, last):
        value = prefix + offer.line
        if len(value) <= LONGEST and value not in found:
            detail = offer.tell()
            found[value] = shorten(value + (detail and DETAIL + detail), LONGEST)
        if len(found) == MOST:
            break
    return [(label, value) for value, label in found.items()]


def _squeeze(text: str) -> str:
    return "".join(text.lower().split())


def _offers(match: Match, viewer: Viewer, items: list[StageDraft], typed: str) -> Iterator[Offer]:
    view = match.view(viewer)
    name, _, rest = typed.partition(" ")
    with suppress(Refusal):
        typed = f"{match.game.display.unit(view, name).tag} {rest}"
    with suppress(Refusal):
        order = match.game.orders.read(view, typed)
        for stage_draft in items if rest and not isinstance(order, Clear) else []:
            if (
                order.unit in stage_draft.units
                and stage_draft.stage.name in order.stages
                and (offer := stage_draft.offer(order))
            ):
                yield offer
    wanted, tag = _squeeze(typed), typed.partition(" ")[0].lower()
    exact = any(unit.lower() == tag for stage_draft in items for unit in stage_draft.units) and bool(
        rest or typed.endswith(" ")
    )
    streams = [
        _matching(stage_draft, _all_choices(stage_draft, unit) if exact else _choices(stage_draft, unit), wanted)
        for stage_draft in items
        for unit in stage_draft.units
        if (unit.lower() == tag if exact else unit.lower().startswith(wanted) or wanted.startswith(unit.lower()))
    ]
    # Take from each unit in turn, so that the first cannot fill the list.
    while streams:
        heads = [(stream, list(islice(stream, 1))) for stream in streams]
        streams = [stream for stream, head in heads if head]
        yield from chain.from_iterable(head for _, head in heads)


def _choices(stage_draft: StageDraft, unit: str) -> Iterator[tuple[str, Order]]:
    return ((_squeeze(str(order)), order) for order, _ in stage_draft.choices(unit))


def _all_choices(stage_draft: StageDraft, unit: str) -> list[tuple[str, Order]]:
    """Once a unit is named, every keystroke searches the same list."""
    return stage_draft.draft.view_cache.get_or_compute(
        ("choices", stage_draft.stage.name), unit, lambda: list(_choices(stage_draft, unit))
    )


def _matching(stage_draft: StageDraft, choices: Iterable[tuple[str, Order]], wanted: str) -> Iterator[Offer]:
    return (offer for text, order in choices if text.startswith(wanted) and (offer := stage_draft.offer(order)))


def unit_named(match: Match, viewer: Viewer, typed: str) -> Unit:
    """By its tag, its name, or the label that `units_like` gave it."""
    return match.game.display.unit(match.view(viewer), without_detail(tidy(typed[:LONGEST])))


def units_like(match: Match, viewer: Viewer, typed: str) -> list[tuple[str, str]]:
    wanted = typed.strip().casefold()
    labels = (
        (f"{unit.tag}{DETAIL}{unit.name or unit.side}", unit.tag)
        for unit in match.game.display.units(match.view(viewer))
    )
    return [(shorten(label, LONGEST), tag) for label, tag in labels if wanted in label.casefold()][:MOST]
