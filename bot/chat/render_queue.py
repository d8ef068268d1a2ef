"""Pictures are drawn one at a time, on a thread of their own, so that no order ever waits behind them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

MOST_WAITING = 3
_thread = ThreadPoolExecutor(1, "render")
_waiting: set[asyncio.Future[Any]] = set()


async def render[Drawn](work: Callable[[], Drawn]) -> Drawn:
    """Run `work` on the drawing thread, after the pictures that are already waiting."""
    drawing = asyncio.get_running_loop().run_in_executor(_thread, work)
    _waiting.add(drawing)
    try:
        return await drawing
    finally:
        _waiting.discard(drawing)


def is_busy(actions: int) -> bool:
    """Whether the running actions and waiting pictures are too many to draw one that nobody asked for."""
    return actions + len(_waiting) > MOST_WAITING
