"""The campaign, as the referee sees it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from bot.core import options
from bot.core.dice import Dice
from bot.core.errors import Refusal
from bot.core.events import Event, Happening, Telling
from bot.core.game import Fact, Game, Reckoning, Standing, Unit
from bot.core.options import Setting
from bot.core.orders import Choice, Decision, Order
from bot.core.pictures import Sheet, StrategicMap
from bot.games.campaign import (
    cautions,
    choices,
    drafting,
    edits,
    foretelling,
    legality,
    names,
    narration,
    notation,
    position,
    reckoning,
    scenario,
    scene,
    sheet,
)
from bot.games.campaign.armoury import BattleForces
from bot.games.campaign.fleet_sheet import fleet_sheet
from bot.games.campaign.orders import BY_NAME, ROUND, STAGES, Split
from bot.games.campaign.pilot import PILOTS
from bot.games.campaign.pilot.topics import TOPICS
from bot.games.campaign.rules import sequence, squadrons, victory
from bot.games.campaign.rules.turn import Turn
from bot.games.campaign.state import Table, View, War

_EXAMPLES = {"casual_limit": ("2", "4", "6"), "heavy_fighter_cost": ("2", "3")}


class Campaign(Game[War, View]):
    id = "campaign"
    title = "Campaign"
    armoury = BattleForces()
    state_type = War
    stages = STAGES
    topics = TOPICS
    pilots = {name: partial(drafting.leaving_unformed, pilot) for name, pilot in PILOTS.items()}

    def set_up(self, data: Mapping[str, Any]) -> tuple[War, list[str]]:
        table, notes = scenario.set_up(data)
        return War(table=table), notes

    def settings(self, state: War) -> list[Setting]:
        return options.describe(state.table.options, _EXAMPLES)

    def configure(self, state: War, name: str, value: str) -> Setting:
        table = state.table
        table.options = options.changed(table.options, options.find(self.settings(state), name), value)
        for race in table.races:
            if (used := len(squadrons.in_use(table, race))) > table.options.casual_limit:
                raise Refusal(f"5H.11: {race} starts with {used} counters assigned, which would be over the limit.")
        return options.find(self.settings(state), name)

    def standing(self, state: War) -> Standing:
        table, stage = state.table, BY_NAME[state.table.stage]
        return Standing(
            table.name,
            list(table.races),
            table.turn,
            table.last_turn,
            stage,
            table.over,
            table.winner,
            {each: [race for race in table.races if table.alliance(race) == each] for each in table.alliances},
            mover=table.mover,
            round=table.round if table.stage in ROUND else 0,
        )

    def decisions(self, state: War) -> list[Decision]:
        return [each for race in state.table.races for each in drafting.asked(state.table, state.table.stage, race)]

    def resolve(self, state: War, orders: Sequence[Order], dice: Dice) -> list[Happening]:
        return sequence.resolve(state, orders, dice)

    def concede(self, state: War, side: str) -> list[Happening]:
        turn = Turn(state.table, BY_NAME[state.table.stage].step)
        victory.concede(turn, side)
        return turn.happenings

    def edit(self, state: War, line: str, file: bytes | None) -> list[str]:
        if file is not None:
            raise Refusal("A campaign's reinforcements come from its own classes, so its edits take no file.")
        return edits.edit(state.table, line)

    def edits(self, view: View) -> Mapping[str, str]:
        return edits.examples(view.table)

    def view(self, state: War, side: str | None) -> View:
        return View(state.table, side, state.reactions.get(side or "", {}))

    def rehearse(self, view: View, stage: str, orders: Iterable[Order]) -> View:
        return legality.rehearse(view, stage, orders)

    def foresee(self, view: View, stage: str) -> list[Decision]:
        return drafting.asked(view.table, stage, view.side or "")

    def units(self, view: View) -> list[Unit]:
        return [_unit(view.table, each) for each in names.units(view.table)]

    def unit(self, view: View, name: str) -> Unit:
        return _unit(view.table, names.Reader(view.table, name).lone_unit())

    def read(self, view: View, line: str) -> Order:
        return notation.read(view.table, line)

    def amend(self, view: View, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
        return drafting.amend(view, stage, draft, order, PILOTS["doctrine"])

    def formed(self, view: View, orders: Sequence[Order]) -> list[str]:
        return [order.formed for order in orders if isinstance(order, Split) and order.formed]

    def choices(self, view: View, stage: str, unit: str, draft: Sequence[Order]) -> Iterable[Choice]:
        return choices.choices(view, stage, unit, draft)

    def foretell(self, view: View, order: Order) -> str:
        return foretelling.foretell(view.table, order)

    def warnings(self, view: View, stage: str, draft: Sequence[Order]) -> list[str]:
        return list(cautions.warnings(view, stage))

    def narrate(self, view: View, event: Event) -> Telling:
        return narration.narrate(view.table, event)

    def summary(self, view: View) -> list[str]:
        return sheet.summary(view.table) + options.unusual(view.table.options)

    def reckon(self, view: View, events: Sequence[Fact]) -> list[Reckoning]:
        return reckoning.reckon(view.table, events)

    def scene(self, view: View, orders: Sequence[Order] = (), focus: str | None = None) -> StrategicMap:
        return scene.scene(view, orders, focus)

    def describe(self, view: View, unit: str) -> tuple[list[str], Sheet | None]:
        return sheet.describe(view, unit), fleet_sheet(view.table, unit)

    def export(self, view: View) -> dict[str, Any]:
        return position.export(view.table)


def _unit(table: Table, unit: names.Named) -> Unit:
    fleet, squadron = table.fleets.get(unit.tag), table.squadrons.get(unit.tag)
    above = fleet.parent if fleet else squadron.fleet if squadron else None
    return Unit(
        unit.tag, unit.name or sheet.nickname(table, unit.tag), table.race_of(unit.tag).name, (above,) if above else ()
    )
