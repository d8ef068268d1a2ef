"""Area defence fire control, which lends a ship's point defence to a friend or widens it (DEF-5 to DEF-7)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.core.errors import Illegal, Unreadable
from bot.core.events import EventText
from bot.core.orders import Doctrine, Order
from bot.core.words import called
from bot.games.fullthrust.ai.topics import AREA_DEFENCE
from bot.games.fullthrust.events.systems import SystemEvent
from bot.games.fullthrust.geometry import distance
from bot.games.fullthrust.notation import Words, other_unit, system_of
from bot.games.fullthrust.orders.checks import on_table
from bot.games.fullthrust.orders.draft import lines_of, with_order
from bot.games.fullthrust.orders.systems import SetCover
from bot.games.fullthrust.registry import AREA_DEFENCES
from bot.games.fullthrust.rules.area_defence import COVER_RANGE, area_defences, can_escort, cover_settings
from bot.games.fullthrust.rules.context import StepContext
from bot.games.fullthrust.specs.base import Spec
from bot.games.fullthrust.state import Table
from bot.games.fullthrust.text import mu
from bot.games.fullthrust.units import Ship


@dataclass(frozen=True, slots=True)
class AdfcSet(SystemEvent):
    ship: str
    mount: str
    ward: str | None

    def narrate(self) -> EventText:
        mode = f"escort {self.ward}" if self.ward else "area defence"
        return EventText(f"**{self.ship}** sets {self.mount} to {mode}.", routine=True)


@dataclass(frozen=True, slots=True)
class SetAdfc(SetCover):
    kind = verb = "adfc"
    menu = "ADFC"

    @classmethod
    def read(cls, ship: Ship, words: Words, verb: str) -> Self:
        mode = words.keyword("escort", "area")
        if mode is None:
            raise Unreadable(f"An ADFC has two modes: `{ship.tag} adfc escort <ship>` and `{ship.tag} adfc area`.")
        ward = other_unit(words, ship, Ship, friend=True).tag if mode == "escort" else None
        return cls(ship.tag, ward, system_of(words, ship, ship.named("adfc"), "ADFC") if words else None)

    @classmethod
    def is_open_to(cls, table: Table, ship: Ship) -> bool:
        return bool(area_defences(ship))

    @classmethod
    def options(cls, table: Table, ship: Ship) -> list[Self]:
        wards = [friend.tag for friend in table.flying_ships(ship.side) if can_escort(ship, friend)]
        return [cls(ship.tag, ward) for ward in [*wards, None]]

    @classmethod
    def by_doctrine(cls, doctrine: Doctrine, ship: Ship) -> list[Self]:
        if doctrine.on(AREA_DEFENCE, ship.tag) != "area":
            return []
        return [cls(ship.tag, None, mount.label) for mount in area_defences(ship)]

    def add_order(self, table: Table, stage: str, ship: Ship, draft: Sequence[Order]) -> list[Order]:
        """It takes a mount that has no order yet, if there is one."""
        mounts = [adfc.label for adfc in area_defences(ship) if adfc.goes_by(self.mount or "adfc")]
        if not mounts:
            raise Illegal(f"{called(ship)} has no working ADFC{' by that name' if self.mount else ''}.")
        if self.ward and not can_escort(ship, ward := on_table(table, self.ward)):
            length = mu(distance(ship.at, ward.at))
            raise Illegal(
                f"{called(ship)} can't cover {called(ward)}: it is {length} away, and an ADFC reaches {COVER_RANGE}."
            )
        busy = [line.mount for line in lines_of(draft, ship) if isinstance(line, SetCover)]
        changed = with_order(draft, replace(self, mount=min(mounts, key=lambda mount: mount in busy)))
        if cover_settings(table, ship, changed) is None:
            raise Illegal(
                f"{called(ship)} needs that ADFC for the `pd` fire in your draft. Write `{ship.tag} clear` first."
            )
        return changed


class Adfc(Spec):
    name = "adfc"
    builder_names = manager_names = ("adfc",)
    mass = 2
    points_per_mass = 4
    job = AREA_DEFENCES
    glyph = "sensor"
    orders = (SetAdfc,)
    repair_priority = 1.5
    repair_group = "defences"

    def before_point_defence(self, context: StepContext) -> None:
        for ship in context.table.flying_ships():
            if area_defences(ship):
                for mount, mode in (cover_settings(context.table, ship, context.orders) or {}).items():
                    context.tell(AdfcSet(ship.tag, mount, mode))


SPECS = [Adfc()]
