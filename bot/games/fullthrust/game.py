"""Full Thrust, as the referee sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any

from bot.core.events import Event, EventText, LoggedEvent
from bot.core.game import Display, Editing, EventJson, Game, GameStatus, Orders, Rules, Setup, SideResult, Unit
from bot.core.options import Setting, changed, find
from bot.core.orders import Choice, Decision, Order
from bot.core.pictures import BattleMap
from bot.games.fullthrust import (
    edits,
    export,
    narration,
    options,
    preview,
    results,
    scenario,
    scene,
    summary,
    views,
)
from bot.games.fullthrust.ai import PILOTS
from bot.games.fullthrust.ai.dependants import dependants
from bot.games.fullthrust.ai.topics import TOPICS
from bot.games.fullthrust.edits.examples import examples
from bot.games.fullthrust.fleets.service import FullThrustFleets
from bot.games.fullthrust.odds import FullThrustOdds
from bot.games.fullthrust.orders import breaks, reading, registry
from bot.games.fullthrust.rules import end_phase, sequence
from bot.games.fullthrust.rules.context import EventLog
from bot.games.fullthrust.rules.setup import apply_options
from bot.games.fullthrust.sheet.text import describe
from bot.games.fullthrust.stages import BY_NAME, STAGES
from bot.games.fullthrust.state import Battle, View
from bot.games.fullthrust.upgrades import UPGRADES


class FullThrustSetup(Setup[Battle]):
    load = staticmethod(scenario.set_up)

    def settings(self, state: Battle) -> list[Setting]:
        settings = options.settings(state.table.options, _limits(state))
        return [setting for setting in settings if state.player_fleets or setting.name != "points_limit"]

    def configure(self, state: Battle, name: str, value: str) -> Setting:
        table, setting = state.table, find(self.settings(state), name)
        if setting.name in options.Limits.model_fields:
            limits = changed(_limits(state), setting, value)
            table.last_turn = limits.turns
            if state.player_fleets:
                state.player_fleets.limit = limits.points_limit
        else:
            table.options = changed(table.options, setting, value)
        apply_options(table)
        return find(self.settings(state), name)


def _limits(state: Battle) -> options.Limits:
    points_limit = state.player_fleets.limit if state.player_fleets else None
    return options.Limits(turns=state.table.last_turn, points_limit=points_limit)


class FullThrustRules(Rules[Battle]):
    resolve = staticmethod(sequence.resolve)

    def status(self, state: Battle) -> GameStatus:
        table = state.table
        stage = BY_NAME[table.stage]
        return GameStatus(table.name, list(table.sides), table.turn, table.last_turn, stage, table.over, table.winner)

    def decisions(self, state: Battle) -> list[Decision]:
        return sequence.decisions(state.table)

    def concede(self, state: Battle, side: str) -> list[LoggedEvent]:
        log = EventLog(state.table, BY_NAME[state.table.stage].step)
        end_phase.concede(log, side)
        return log.logged_events


class FullThrustOrders(Orders[View]):
    preview = staticmethod(preview.preview)
    dependants = staticmethod(dependants)

    def read(self, view: View, line: str) -> Order:
        return reading.read(view.table, line)

    def add_order(self, view: View, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
        return registry.add_order(view.table, stage, draft, order)

    def choices(self, view: View, stage: str, unit: str, draft: Sequence[Order]) -> Iterable[Choice]:
        return registry.choices(view.table, stage, unit, draft)

    def describe_order(self, view: View, order: Order) -> str:
        return registry.describe_order(view.table, order)

    def decisions_at(self, view: View, stage: str) -> list[Decision]:
        return sequence.asked(view.table, stage, view.side or "")

    def warnings(self, view: View, stage: str, draft: Sequence[Order]) -> list[str]:
        return registry.warnings(view.table, stage, draft)

    def triggers_break(self, view: View, condition: str, event: Event) -> bool:
        return condition == breaks.condition_met(view, event)


class FullThrustDisplay(Display[View]):
    describe = staticmethod(describe)

    def units(self, view: View) -> list[Unit]:
        return summary.units(view.table)

    def unit(self, view: View, name: str) -> Unit:
        return summary.find(view.table, name)

    def map(self, view: View) -> BattleMap:
        return scene.scene(replace(view, side=None), (), None)

    def scene(self, view: View, orders: Sequence[Order] = (), focus: str | None = None) -> BattleMap:
        return scene.scene(view, orders, focus)

    def narrate(self, view: View, event: Event) -> EventText:
        return narration.narrate(view.table, event)

    def summary(self, view: View) -> list[str]:
        return summary.summary(view.table)

    def results(self, view: View, events: Sequence[EventJson]) -> list[SideResult]:
        return results.results(view.table, events)

    def export(self, view: View) -> dict[str, Any]:
        return export.export(view.table)


class FullThrustEditing(Editing[Battle, View]):
    apply = staticmethod(edits.edit)

    def examples(self, view: View) -> Mapping[str, str]:
        return dict(examples(view.table))


FULL_THRUST = Game(
    id="fullthrust",
    title="Full Thrust",
    folder=files("bot.games.fullthrust"),
    odds_table=FullThrustOdds(),
    state_type=Battle,
    upgrades=UPGRADES,
    stages=STAGES,
    topics=TOPICS,
    pilots=PILOTS,
    fleets=FullThrustFleets(),
    known_to=views.known_to,
    view_of=views.view_of,
    setup=FullThrustSetup(),
    rules=FullThrustRules(),
    orders=FullThrustOrders(),
    display=FullThrustDisplay(),
    editing=FullThrustEditing(),
)
