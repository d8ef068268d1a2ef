"""The ship systems that the game knows. `systems/` fills these tables, and everything else reads them."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from string import digits
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.games.fullthrust.orders.systems import SystemOrder
    from bot.games.fullthrust.rules.point_defence_modes import PointDefenceMode
    from bot.games.fullthrust.specs.base import Spec
    from bot.games.fullthrust.specs.guns import Gun
    from bot.games.fullthrust.specs.launchers import Launcher
    from bot.games.fullthrust.units.conditions import Activity, Condition

SPECS: dict[str, Spec] = {}  # by the name in our files
KINDS: dict[str, Spec] = {}  # by `System.kind`, which a system shares with those that stand in for it
ALIASES: dict[str, str] = {}  # other words for a name, in order lines
BUILDER_NAMES: dict[str, Spec] = {}
MANAGER_NAMES: dict[str, Spec] = {}
SYSTEM_ORDERS: dict[str, type[SystemOrder]] = {}  # by verb
CONDITIONS: list[Condition] = []
BARRING: dict[Activity, list[Condition]] = defaultdict(list)  # the conditions that bar each activity

# The kinds that do each job. The rules ask a ship for these, as in `ship.working(GUNS)`.
GUNS: dict[str, Gun] = {}
LAUNCHERS: dict[str, Launcher] = {}
POINT_DEFENCES: dict[str, PointDefenceMode] = {}
AREA_DEFENCES: dict[str, Spec] = {}
DRIVES: dict[str, Spec] = {}
FIRE_CONTROLS: dict[str, Spec] = {}
HANGARS: dict[str, Spec] = {}
MAGAZINES: dict[str, Spec] = {}
SCREENS: dict[str, Spec] = {}


def register(spec: Spec) -> None:
    if spec.name in SPECS:
        raise ValueError(f"two ship systems are called {spec.name}")
    SPECS[spec.name] = spec
    ALIASES.update(dict.fromkeys(spec.aliases, spec.name))
    BUILDER_NAMES.update(dict.fromkeys(spec.builder_names, spec))
    MANAGER_NAMES.update(dict.fromkeys(spec.manager_names, spec))
    SYSTEM_ORDERS.update({order.verb: order for order in spec.orders})
    CONDITIONS.extend(spec.conditions)
    for condition in spec.conditions:
        for activity in condition.bars:
            BARRING[activity].append(condition)
    if spec.point_defence:
        POINT_DEFENCES.setdefault(spec.kind, spec.point_defence)
    KINDS.setdefault(spec.kind, spec)
    if spec.job is not None:
        spec.job.setdefault(spec.kind, spec)


@lru_cache(maxsize=4096)
def spec_of(label: str, kind: str) -> Spec:
    """The spec of a system on a sheet. A label such as "beam2-a" starts with its name."""
    spec = SPECS.get(label.partition("-")[0].rstrip(digits))
    return spec if spec and spec.kind == kind else KINDS[kind]


def names_of(test: Callable[[Spec], object]) -> list[str]:
    """The names of the systems that pass a test, for a message."""
    return [name for name, spec in SPECS.items() if test(spec)]
