"""The campaign, as the referee sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any

from bot.core.errors import Refusal
from bot.core.events import Event, EventText, LoggedEvent
from bot.core.game import Display, Editing, EventJson, Game, GameStatus, Orders, Rules, Setup, SideResult, Unit
from bot.core.options import Setting, find
from bot.core.orders import Decision, Order
from bot.core.pictures import StrategicMap
from bot.games.campaign import (
    edits,
    export,
    names,
    narration,
    notation,
    opening,
    options,
    preview,
    results,
    scene,
    sheet,
    summary,
    views,
    warnings,
)
from bot.games.campaign.ai import PILOTS
from bot.games.campaign.ai.dependants import dependants
from bot.games.campaign.ai.topics import TOPICS
from bot.games.campaign.hexes import numbered
from bot.games.campaign.odds import BattleForces
from bot.games.campaign.orders import confirmation, registry
from bot.games.campaign.orders.split import Split
from bot.games.campaign.rules import sequence, squadrons, victory
from bot.games.campaign.rules.capacity import NOUNS
from bot.games.campaign.rules.context import TurnContext
from bot.games.campaign.rules.decisions import asked
from bot.games.campaign.stages import BY_NAME, ROUND, STAGES
from bot.games.campaign.state import CampaignState, Table, View
from bot.games.campaign.upgrades import UPGRADES


class CampaignSetup(Setup[CampaignState]):
    def load(self, data: Mapping[str, Any]) -> tuple[CampaignState, list[str]]:
        table, notes = opening.set_up(data)
        return CampaignState(table=table), notes

    def settings(self, state: CampaignState) -> list[Setting]:
        return options.settings(state.table.options)

    def configure(self, state: CampaignState, name: str, value: str) -> Setting:
        table = state.table
        table.options = options.with_setting(table.options, name, value)
        squadrons.check_casual_limit(table)
        return find(self.settings(state), name)


class CampaignRules(Rules[CampaignState]):
    resolve = staticmethod(sequence.resolve)

    def status(self, state: CampaignState) -> GameStatus:
        table, stage = state.table, BY_NAME[state.table.stage]
        return GameStatus(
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

    def decisions(self, state: CampaignState) -> list[Decision]:
        return [each for race in state.table.races for each in asked(state.table, state.table.stage, race)]

    def concede(self, state: CampaignState, side: str) -> list[LoggedEvent]:
        turn = TurnContext(state.table, BY_NAME[state.table.stage].step)
        victory.concede(turn, side)
        return turn.logged_events


class CampaignOrders(Orders[View]):
    choices = staticmethod(registry.choices)
    describe_order = staticmethod(registry.describe_order)
    preview = staticmethod(preview.preview)
    dependants = staticmethod(dependants)

    def read(self, view: View, line: str) -> Order:
        return notation.read(view.table, line)

    def add_order(self, view: View, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
        return confirmation.add_order(view, stage, draft, order, PILOTS["doctrine"])

    def decisions_at(self, view: View, stage: str) -> list[Decision]:
        return asked(view.table, stage, view.side or "")

    def formed(self, view: View, orders: Sequence[Order]) -> list[str]:
        return [order.formed for order in orders if isinstance(order, Split) and order.formed]

    def warnings(self, view: View, stage: str, draft: Sequence[Order]) -> list[str]:
        return list(warnings.warnings(view, stage))


class CampaignDisplay(Display[View]):
    describe = staticmethod(sheet.describe)

    def units(self, view: View) -> list[Unit]:
        return [_unit(view.table, each) for each in names.units(view.table)]

    def unit(self, view: View, name: str) -> Unit:
        return _unit(view.table, names.OrderWords(view.table, name).lone_unit())

    def map(self, view: View) -> StrategicMap:
        return scene.scene(replace(view, side=None), (), None)

    def scene(self, view: View, orders: Sequence[Order] = (), focus: str | None = None) -> StrategicMap:
        return scene.scene(view, orders, focus)

    def narrate(self, view: View, event: Event) -> EventText:
        return narration.narrate(view.table, event)

    def summary(self, view: View) -> list[str]:
        return summary.summary(view.table)

    def results(self, view: View, events: Sequence[EventJson]) -> list[SideResult]:
        return results.results(view.table, events)

    def export(self, view: View) -> dict[str, Any]:
        return export.export(view.table)


class CampaignEditing(Editing[CampaignState, View]):
    def apply(self, state: CampaignState, line: str, file: bytes | None) -> list[str]:
        if file is not None:
            raise Refusal("A campaign's reinforcements come from its own classes, so its edits take no file.")
        return edits.edit(state.table, line)

    def examples(self, view: View) -> Mapping[str, str]:
        return edits.examples(view.table)


def _unit(table: Table, unit: names.Named) -> Unit:
    """A unit with no name of its own is called by what and where it is, for menus."""
    label, belongs_to = "", None
    if squadron := table.squadrons.get(unit.tag):
        label = f"{NOUNS[squadron.craft]}s" if squadron.fleet else f"{NOUNS[squadron.craft]}s, spare"
        belongs_to = squadron.fleet
    elif fleet := table.fleets.get(unit.tag):
        label = f"{'base' if table.is_fixed(fleet) else 'fleet'} at {numbered(fleet.at)}"
        belongs_to = fleet.parent
    return Unit(unit.tag, unit.name or label, table.race_of(unit.tag).name, (belongs_to,) if belongs_to else ())


CAMPAIGN = Game(
    id="campaign",
    title="Campaign",
    folder=files("bot.games.campaign"),
    odds_table=BattleForces(),
    state_type=CampaignState,
    stages=STAGES,
    topics=TOPICS,
    pilots=PILOTS,
    upgrades=UPGRADES,
    known_to=views.known_to,
    view_of=views.view_of,
    setup=CampaignSetup(),
    rules=CampaignRules(),
    orders=CampaignOrders(),
    display=CampaignDisplay(),
    editing=CampaignEditing(),
)
