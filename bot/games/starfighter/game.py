"""Starfighter, as the referee sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from typing import Any

from bot.core.dice import Dice
from bot.core.events import Event, EventText, LoggedEvent
from bot.core.game import Display, Editing, EventJson, Game, GameStatus, Orders, Player, Rules, Setup, SideResult, Unit
from bot.core.options import Setting, find
from bot.core.orders import Choice, Decision, Order
from bot.core.pictures import BattleMap, Sheet
from bot.core.steps import EventLog
from bot.core.text import listed
from bot.core.words import Words
from bot.games.starfighter import (
    edits,
    export,
    narration,
    notation,
    options,
    preview,
    results,
    scenario,
    scene,
    sheet,
    summary,
    views,
)
from bot.games.starfighter.ai import PILOTS, TOPICS
from bot.games.starfighter.odds import Cannon
from bot.games.starfighter.orders import registry
from bot.games.starfighter.rules import sequence, stars, victory
from bot.games.starfighter.rules.decisions import asked, decisions
from bot.games.starfighter.stages import BY_NAME, STAGES
from bot.games.starfighter.state import Table, View
from bot.games.starfighter.upgrades import UPGRADES


class StarfighterSetup(Setup[Table]):
    load = staticmethod(scenario.set_up)

    def settings(self, state: Table) -> list[Setting]:
        return options.settings(state.options)

    def configure(self, state: Table, name: str, value: str) -> Setting:
        state.options = options.with_setting(state.options, name, value)
        stars.choose_stars(state, stars.one_player_a_side(state))
        return find(self.settings(state), name)

    def start(self, state: Table, players: Sequence[Player]) -> list[str]:
        stars.choose_stars(state, players)
        tags = [craft.tag for craft in state.craft.values() if craft.star]
        return [f"★ Stars: {listed(tags, 30)}."] if tags else []


class StarfighterRules(Rules[Table]):
    decisions = staticmethod(decisions)

    def status(self, state: Table) -> GameStatus:
        return GameStatus(
            state.name, state.sides, state.turn, state.last_turn, BY_NAME[state.stage], state.over, state.winner
        )

    def resolve(self, state: Table, orders: Sequence[Order], dice: Dice) -> list[LoggedEvent]:
        return sequence.resolve(state, orders, dice)

    def concede(self, state: Table, side: str) -> list[LoggedEvent]:
        log = EventLog(state, BY_NAME[state.stage].step)
        victory.concede(log, side)
        return log.logged_events


class StarfighterOrders(Orders[View]):
    describe_order = staticmethod(registry.describe_order)
    preview = staticmethod(preview.preview)

    def read(self, view: View, line: str) -> Order:
        return notation.read(view.table, line)

    def add_order(self, view: View, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
        return registry.add_order(view.table, stage, draft, order)

    def choices(self, view: View, stage: str, unit: str, draft: Sequence[Order]) -> Iterable[Choice]:
        return registry.choices(view.table, stage, view.table.craft[unit])

    def dependants(self, view: View, stage: str, unit: str, orders: Sequence[Order]) -> list[str]:
        """No other suggestion needs making again, since each craft's is made without regard to the others'."""
        return []

    def decisions_at(self, view: View, stage: str) -> list[Decision]:
        return asked(view.table, stage, view.side or "")


class StarfighterDisplay(Display[View]):
    def units(self, view: View) -> list[Unit]:
        return [Unit(craft.tag, craft.name, craft.side) for craft in view.table.craft.values()]

    def unit(self, view: View, name: str) -> Unit:
        craft = Words(name, list(view.table.craft.values())).lone_unit()
        return Unit(craft.tag, craft.name, craft.side)

    def describe(self, view: View, unit: str) -> tuple[list[str], Sheet | None]:
        return sheet.describe(view.table, view.table.craft[unit])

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


class StarfighterEditing(Editing[Table, View]):
    apply = staticmethod(edits.edit)

    def examples(self, view: View) -> Mapping[str, str]:
        return dict(edits.examples(view.table))


STARFIGHTER = Game(
    id="starfighter",
    title="Starfighter",
    folder=files("bot.games.starfighter"),
    odds_table=Cannon(),
    state_type=Table,
    stages=STAGES,
    topics=TOPICS,
    pilots=PILOTS,
    upgrades=UPGRADES,
    known_to=views.known_to,
    view_of=views.view_of,
    setup=StarfighterSetup(),
    rules=StarfighterRules(),
    orders=StarfighterOrders(),
    display=StarfighterDisplay(),
    editing=StarfighterEditing(),
)
