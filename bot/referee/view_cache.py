"""A view, with the work that has been done from it. It lasts until the game's state changes."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

from bot.core.cache import Cache
from bot.core.game import AnyGame
from bot.core.orders import Order, Stage

MOST_RESULTS = 1024  # of one memoized function


@dataclass(frozen=True, slots=True)
class _Preview:
    drafts: list[list[Order]] | None  # that it was made from, or None if the game had no need of them
    later: ViewCache | None  # None if nothing would change


class ViewCache(Cache):
    """All that is kept here comes from the view and its own side's lines, and so holds no other side's secrets."""

    def __init__(self, view: Any) -> None:
        super().__init__()
        self.view = view
        self._previews: dict[str, _Preview] = {}  # the latest for each stage

    def memoized[Result](
        self, topic: Hashable, function: Callable[..., Result], inputs: object = None
    ) -> Callable[..., Result]:
        """The function, with its results kept for as long as `inputs` are the same."""
        return self.get_or_compute(topic, inputs, lambda: lru_cache(MOST_RESULTS)(function))

    def preview(self, game: AnyGame, stage: Stage, drafts: Iterable[list[Order]]) -> ViewCache:
        """The view at a later stage. It is the same one, with all its work, until the drafts before it change."""
        known = self._previews.get(stage.name)
        if known and known.drafts is not None:
            drafts = list(drafts)
            if drafts != known.drafts:
                known = None
        if known is None:
            known = self._previews[stage.name] = self._make_preview(game, stage, drafts)
        return known.later or self

    def _make_preview(self, game: AnyGame, stage: Stage, drafts: Iterable[list[Order]]) -> _Preview:
        used: list[list[Order]] | None = None

        def orders_on_demand() -> Iterator[Order]:
            nonlocal used
            used = list(drafts)
            yield from chain.from_iterable(used)

        view = game.orders.preview(self.view, stage.name, orders_on_demand())
        return _Preview(used, None if view is self.view else ViewCache(view))
