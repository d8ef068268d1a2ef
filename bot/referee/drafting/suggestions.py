"""A draft's suggestions: made as a wait opens, stored, and made again only where an edit affects them."""

import re
from collections.abc import Iterable, Sequence

from bot.core.orders import Order, Stage
from bot.referee.drafting.draft_line import Unread
from bot.referee.drafting.drafts import Draft
from bot.referee.drafting.lines import unit_of
from bot.referee.drafting.stage_drafts import StageDraft, shown_stages, stage_draft_at, stage_drafts
from bot.referee.match import Match
from bot.referee.match_info import Seat, Suggestions

_WORD = re.compile(r"\w+")


def make_all(match: Match) -> None:
    """Suggest afresh for everyone who is asked."""
    match.drafts.suggested.clear()
    make_missing(match, match.info.seats)


def make_missing(match: Match, seats: Iterable[Seat]) -> None:
    """Store a suggestion for each unit on these seats' panels that has none standing."""
    for seat in seats:
        if match.asked_about(seat) and not seat.computer:
            made = {draft.stage.name: _updated(draft) for draft in stage_drafts(match, seat, shown_stages(match, seat))}
            match.drafts.suggested.setdefault(seat.side, {}).update(made)


def store_remade(match: Match, seat: Seat, stage: Stage) -> None:
    """Store those that earlier edits had made again, as the panel shows them, so that no later edit pays for them."""
    stored, stages = match.drafts.suggested.get(seat.side, {}), shown_stages(match, seat)
    if stage.name in stored and stage in stages:
        stored[stage.name] = _updated(stage_draft_at(match, seat, stages, stage))


def _updated(stage_draft: StageDraft) -> Suggestions:
    """The stage's stored suggestions, with those of people's units that have none standing.

    One that is illegal for now is kept, so that it comes back if the line that spoilt it is cleared.
    """
    draft, match = stage_draft.draft, stage_draft.match
    passed_over = draft.standing_units() | {order.unit for order in draft.accepted()}
    remade = {
        unit: draft.written_for(unit)
        for unit in stage_draft.side_units
        if unit not in passed_over and not match.commander(draft.side, unit).computer
    }
    kept = [text for text in draft.suggestions.lines if unit_of(text) not in remade]
    shown = (str(line.source) for line in stage_draft.lines if line.origin == "suggested")
    in_use = [text for text in shown if unit_of(text) in remade or text in kept]
    lines, places = list(dict.fromkeys([*in_use, *kept])), draft.suggestions.places
    new_places = [unit for unit in map(unit_of, lines) if unit not in places]
    return Suggestions(lines=lines, units=draft.suggestions.units | remade, places=[*places, *new_places])


def forget(match: Match, side: str) -> None:
    """Have all of a side's suggestions made again."""
    match.drafts.suggested.pop(side, None)


def forget_dependent(match: Match, side: str, stage: Stage, unit: str, new: Sequence[Order] = ()) -> None:
    """Before a unit's lines for a stage are changed: have the suggestions that depend on them made again.

    At that stage, they are those that name the unit or a target of its old or new lines, and any that the game adds.
    At later stages they are those of the same units, and those that name them.
    """
    stored, stages = match.drafts.suggested.get(side, {}), match.stages_left
    if not unit or stage not in stages:
        return
    place = stages.index(stage)
    changed = {unit} | _dependants(Draft(match, side, stage), unit, new)
    for suggestions in (stored[each.name] for each in stages[place:] if each.name in stored):
        changed |= _naming(suggestions, changed)
        _forget(suggestions, changed)
    # An earlier suggestion must leave the new line possible. Where lines run in sequence, that would only move it.
    for each in stages[:place]:
        if each.name in stored and each.stop == stage.stop and not each.predictable:
            _forget(stored[each.name], {unit})


def _dependants(draft: Draft, unit: str, new: Sequence[Order]) -> set[str]:
    """The units that share a target with this one at the stage, or that the game says follow its lead."""
    game, suggestions = draft.match.game, draft.suggestions
    if not suggestions.units:
        return set()
    orders = [*draft.written(), *map(draft.read, suggestions.lines), *new]
    orders = [order for order in orders if not isinstance(order, Unread)]
    followers = game.orders.dependants(draft.view, draft.stage.name, unit, orders)
    if followers is None:
        return set(suggestions.units)
    words = {word for order in orders if order.unit == unit for word in _WORD.findall(str(order))}
    targets = {each.tag for each in game.display.units(draft.view) if each.tag in words}
    return {*followers, *_naming(suggestions, targets)}


def _naming(suggestions: Suggestions, tags: set[str]) -> set[str]:
    """The units whose suggestions have any of these tags in them."""
    return {unit_of(text) for text in suggestions.lines if not tags.isdisjoint(_WORD.findall(text))}


def _forget(suggestions: Suggestions, units: set[str]) -> None:
    """Their lines stay until new ones are stored, since they give each unit's place in a battle plan."""
    suggestions.units = {unit: written for unit, written in suggestions.units.items() if unit not in units}
