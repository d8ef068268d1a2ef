"""The panel's menus. Only the entries as far as the page on show are checked, and only that page is described."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from more_itertools import peekable, unique_everseen

from bot.core.orders import Break, Clear, Order
from bot.referee.drafting.stage_drafts import LegalLine, StageDraft

MOST_OPTIONS = 25  # these two are Discord's limits
LONGEST_VALUE = 100
PAGE_SIZE = MOST_OPTIONS - 1  # the last option turns the page
MOST_ORDER_MENUS = 3  # of a message's five rows, the unit menu and the buttons have one each
UNIT_MENU = 0  # the menus of orders are numbered from 1

type Pages = Mapping[int, int]  # the pages that the player has turned to, by menu


class Option(NamedTuple):
    label: str
    value: str
    detail: str


@dataclass(frozen=True, slots=True)
class Menu:
    """One page of a menu."""

    name: str
    options: list[Option]
    page: int
    next_page: int | None  # 0 after the last, and None if there is only the one


class UnitEntry(NamedTuple):
    """One unit's decision at one stage."""

    draft: StageDraft
    unit: str


def unit_entries(drafts: Iterable[StageDraft]) -> Iterator[UnitEntry]:
    return (UnitEntry(draft, unit) for draft in drafts for unit in draft.listed_units())


def unit_menu(entries: Iterable[UnitEntry], names: Mapping[str, str], page: int) -> Menu:
    """The menu that picks whose orders to change. Each value is a stage's name and a unit's tag."""

    def option(entry: UnitEntry) -> Option:
        draft, stage = entry.draft, entry.draft.stage
        unit = f"{entry.unit} {names.get(entry.unit, '')}".strip()
        title = f"{stage.title}, {stage.condition}" if stage.condition and not draft.is_now else stage.title
        lines = "; ".join(line.text for line in draft.answer(entry.unit))
        return Option(f"{unit}: {title}", f"{stage.name} {entry.unit}", lines)

    return _one_page("Units", entries, page, option)


def order_menus(draft: StageDraft, unit: str, pages: Pages) -> list[Menu]:
    """A unit's menus of legal lines. The last takes in any for which there is no row."""
    choices: dict[str, list[Order]] = {}
    for order, name in draft.choices(unit, draft.orders):
        if name:
            choices.setdefault(name, []).append(order)
    legal = {name: peekable(filter(None, map(draft.legal_line, orders))) for name, orders in choices.items()}
    menus: list[tuple[str, Iterable[LegalLine]]] = [(name, lines) for name, lines in legal.items() if lines]
    if draft.stage.breaks:
        menus.append(("Breaks", _breaks(draft)))
    if merged := menus[MOST_ORDER_MENUS - 1 :]:
        names, lines = zip(*merged, strict=True)
        menus[MOST_ORDER_MENUS - 1 :] = [(", ".join(names), chain(*lines))]
    return [
        _one_page(name, _distinct(lines), pages.get(number, 0), _line_option)
        for number, (name, lines) in enumerate(menus, 1)
    ]


def _breaks(draft: StageDraft) -> Iterator[LegalLine]:
    for condition in draft.stage.breaks:
        yield LegalLine(str(Break("", condition, draft.stage.name)), lambda: "stop my plan and ask me")
    yield LegalLine(str(Clear("")), lambda: "withdraw my breaks")


def _distinct(lines: Iterable[LegalLine]) -> Iterator[LegalLine]:
    """Each line once, if it is short enough to be a value."""
    return unique_everseen((line for line in lines if len(line.text) <= LONGEST_VALUE), key=lambda line: line.text)


def _line_option(line: LegalLine) -> Option:
    return Option(line.text, line.text, line.describe())


def _one_page[Entry](name: str, entries: Iterable[Entry], page: int, option: Callable[[Entry], Option]) -> Menu:
    """The page that was asked for, or the first if the menu no longer has that one."""
    so_far = list(islice(entries, max(MOST_OPTIONS, (page + 1) * PAGE_SIZE) + 1))
    if len(so_far) <= MOST_OPTIONS:
        return Menu(name, list(map(option, so_far)), 0, None)
    if page * PAGE_SIZE >= len(so_far):
        page = 0
    start, end = page * PAGE_SIZE, (page + 1) * PAGE_SIZE
    return Menu(name, list(map(option, so_far[start:end])), page, page + 1 if end < len(so_far) else 0)
