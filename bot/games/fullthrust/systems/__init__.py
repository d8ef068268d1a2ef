"""The ship systems. Each is one module here, whose `SPECS` lists what it defines, and one line below."""

from importlib import import_module

from bot.games.fullthrust.registry import register

# Lists and hooks follow this order.
MODULES = (
    "drive",
    "fcs",
    "hangar",
    "pds",
    "adfc",
    "screen",
    "beam",
    "torpedo",
    "needle",
    "submunition",
    "kgun",
    "mkp",
    "scattergun",
    "pulser",
    "stinger",
    "shroud",
    "core",
    "pod",
    "salvo",
    "missile",
    "plasma",
    "hold",
    "ftl",
)


def register_all() -> None:
    for name in MODULES:
        for spec in import_module(f"{__name__}.{name}").SPECS:
            register(spec)
