"""Holds a game to its panels: what they showed is compared with the orders that the rules were given."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from bot.core.errors import Refusal
from bot.core.orders import Doctrine
from bot.core.viewers import PUBLIC
from bot.referee.drafting.panel import panel

_HEADING = re.compile(r"\*\*(.+)\*\* \(step ")
_LINE = re.compile(r"(✏️|▫️|⚙️|⚠️) `([^`]+)`")
FIXED = ("✏️", "▫️", "⚠️")


@dataclass
class Seen:
    """A panel, read from its text as a player would read it."""

    turn: int
    stage: str
    notices: str
    lines: dict  # by stage: each line's mark and text, in order
    doctrine: dict  # the answer to each topic

    def texts(self, stage, *marks):
        return [text for mark, text in self.lines.get(stage, []) if mark in marks]


def read_panel(match, user):
    notices, _, rest = panel(match, user).text.partition("##")
    stages = {stage.title.capitalize(): stage.name for stage in match.game.stages}
    lines, stage = {}, None
    for row in rest.splitlines():
        if heading := _HEADING.match(row):
            stage = stages[heading[1]]
        elif stage and (line := _LINE.match(row)):
            lines.setdefault(stage, []).append((line[1], line[2]))
    doctrine = dict(re.findall(r"(\S+) `([^`]+)`", rest.partition("Doctrine decides the rest:")[2]))
    return Seen(match.status.turn, match.status.stage.name, notices, lines, doctrine)


@dataclass
class Auditor:
    """Stands between the referee and the rules. Each side has one player."""

    game: object
    panels: dict = field(default_factory=dict)  # by side: the last one that was handed in
    just_asked: set = field(default_factory=set)  # the sides whose Ready is closing the current stage
    written: dict = field(default_factory=dict)  # by side and stage, as the wait closed
    ran: set = field(default_factory=set)  # written lines, as turn, side, stage and text
    counts: dict = field(default_factory=lambda: dict.fromkeys(("written", "shown", "doctrine", "noticed"), 0))
    suggested: list = field(default_factory=list)  # by doctrine, since the last stage closed

    def watch(self, monkeypatch):
        resolve, pilot = self.game.rules.resolve, self.game.pilots["doctrine"]

        def checked_resolve(state, orders, dice):
            for order in orders:
                self._check(state, order, orders)
            self.just_asked.clear()
            self.suggested.clear()
            return resolve(state, orders, dice)

        def watched_pilot(question):
            for order in pilot(question):
                self.suggested.append((question.stage, order, question.doctrine))
                yield order

        monkeypatch.setattr(self.game.rules, "resolve", checked_resolve)
        monkeypatch.setitem(self.game.pilots, "doctrine", watched_pilot)

    def _settled(self, state, side, text, beside=()):
        """The orders that a line comes to as things stand, or none if it is not legal."""
        game, view = self.game, self.game.view(state, {side} if side else PUBLIC)
        with suppress(Refusal):
            order = game.orders.read(game.view(state, PUBLIC), text)
            return [
                order,
                *game.orders.add_order(view, game.rules.status(state).stage.name, beside, order)[len(beside) :],
            ]
        return []

    def _check(self, state, order, orders):
        game, status = self.game, self.game.rules.status(state)
        stage, side = status.stage, game.display.unit(game.view(state, PUBLIC), order.unit).side
        seen = self.panels.get(side)
        before = [each for each in orders[: orders.index(order)] if each.unit[0] == order.unit[0]]

        def gives(text):
            return text == str(order) or any(order in self._settled(state, side, text, each) for each in ([], before))

        written = self.written.get(side, {}).get(stage.name, []) if seen and seen.turn == status.turn else []
        # A part that was split off a group follows the group's lines.
        parents = {each.unit: each.split_from for each in game.rules.decisions(state)}
        own = [text for text in written if text.split()[0] in (order.unit, parents.get(order.unit))]
        if sources := [text for text in own if gives(f"{order.unit} {text.partition(' ')[2]}")]:
            self.ran |= {(status.turn, side, stage.name, text) for text in sources}
            self.counts["written"] += 1
            return
        shown = seen.texts(stage.name, "▫️") if seen and seen.turn == status.turn else []
        shown = [text for text in shown if text.split()[0] == order.unit]
        if any(map(gives, shown)):
            self.counts["shown"] += 1
            return
        where = f"`{order}` at {stage.name}, turn {status.turn}, after {seen}"
        for text in shown:
            legal = self._settled(state, side, text, before)
            assert not (legal and legal[0].replaces(order)), f"`{text}` was shown and is legal, but there ran {where}"
        if order.is_idle or seen is None:
            return
        assert side not in self.just_asked, f"the panel for this very step did not show {where}"
        topics = [topic for topic in game.topics if stage.name in topic.stages]
        assert topics, f"no standing rule covers {where}"
        chosen = [by for name, each, by in self.suggested if name == stage.name and each.same_subject(order)]
        assert chosen, f"doctrine did not choose {where}"
        assert all(seen.doctrine[topic.name] == Doctrine.on(chosen[-1], topic) for topic in topics), where
        self.counts["doctrine"] += 1

    def check_accounted_for(self, before, after, notices):
        """Each written line that has gone between two waits has run, or is named in one of its side's notices."""
        same_turn = after.info.phase == "playing" and after.status.turn == before.status.turn
        for side, stages in before.drafts.lines.items():
            for stage, texts in stages.items():
                left = after.drafts.lines.get(side, {}).get(stage, []) if same_turn else []
                for text in (text for text in texts if text not in left and not text.startswith("break ")):
                    if f"`{text}`" in notices[side]:
                        self.counts["noticed"] += 1
                    elif (before.status.turn, side, stage, text) not in self.ran:
                        assert before.read(side, text).is_idle, f"`{text}` neither ran nor had a notice at {stage}"
