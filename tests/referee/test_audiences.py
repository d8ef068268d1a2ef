"""Who is told of an event, and what a view holds."""

import gc
from types import FunctionType, ModuleType, SimpleNamespace

import pytest

from bot.core.events import Event, EventText, LoggedEvent
from bot.core.viewers import PUBLIC, only
from bot.games import GAMES
from bot.referee import scenarios
from bot.referee.action_context import ActionContext
from bot.referee.committing import Request
from bot.referee.service import Referee
from bot.storage import history
from bot.storage.database import open_database
from tests.referee.started import start

SECRET = "a secret of its own"


@pytest.mark.parametrize(
    ("viewer", "told"),
    [
        (PUBLIC, ["all"]),
        ({"Blue"}, ["all", "both"]),
        ({"Red"}, ["all", "both", "red"]),
        ({"Blue", "Red"}, ["all", "both", "red"]),
        ({"Re"}, ["all"]),
    ],
)
async def test_an_entry_is_read_once_by_each_viewer_in_its_audience(viewer, told):
    def log(context):
        for text, audience in {"all": None, "both": only("Blue", "Red"), "red": only("Red"), "none": only()}.items():
            context.log_text(text, "Note", audience)

    async with open_database(":memory:") as database:
        await start(referee := Referee(database, lambda: 0), 1, scenario=scenarios.read_bundled("first-contact"))
        match, _ = await referee.act(Request(1, "note"), log)
        entries = await history.entries(database, match.id, viewer)
    assert [entry.outcome for entry in entries if entry.kind == "Note"] == told


def test_each_side_of_an_audience_is_told_from_its_own_view():
    display = SimpleNamespace(narrate=lambda view, _: EventText("a cruiser" if "Red" in view else "a contact"))
    context = ActionContext(SimpleNamespace(game=SimpleNamespace(display=display), view=lambda viewer: viewer), 0)
    context.log_events([LoggedEvent(1, "2B", Event(audience=only("Blue", "Green", "Red")))])
    told = {entry.outcome: entry.audience for entry in context.entries}
    assert told == {"a contact": {"Blue", "Green"}, "a cruiser": {"Red"}}


def reaches_the_secret(start_at):
    seen, to_visit = set(), [start_at]
    while to_visit:
        thing = to_visit.pop()
        if thing is SECRET:
            return True
        if id(thing) not in seen and not isinstance(thing, type | ModuleType | FunctionType):
            seen.add(id(thing))
            to_visit += gc.get_referents(thing)
    return False


def seal_a_stance(state, side, tag):
    state.sealed[side].stances[tag] = SECRET


def chase(state, side, tag):
    state.quarries[tag] = SECRET


def set_a_reaction(state, side, tag):
    state.reactions[side] = {tag: SECRET}


@pytest.mark.parametrize(
    ("scenario", "keep_secret"), [("first-contact", seal_a_stance), ("patrol", chase), ("narrow-front", set_a_reaction)]
)
def test_a_sides_secret_can_be_reached_only_from_a_view_that_includes_the_side(scenario, keep_secret):
    match, _ = scenarios.open_match(scenarios.read_bundled(scenario), 0, 0, 0)
    own, other = match.status.sides[:2]
    keep_secret(match.state, own, match.units_of(own)[0].tag)
    for viewer in ({own}, {own, other}, {other}, PUBLIC):
        assert reaches_the_secret(match.view(viewer)) == (own in viewer)
        assert reaches_the_secret(match.known_to(viewer)) == (own in viewer)


def test_work_done_on_one_races_draft_cannot_be_reached_from_anothers_view():
    match, _ = scenarios.open_match(scenarios.read_bundled("narrow-front"), 0, 0, 0)
    own, other = (GAMES["campaign"].view(match.state, {side}) for side in match.status.sides[:2])
    own.table.cache.get_or_compute("draft", None, lambda: SECRET)
    assert reaches_the_secret(own) and not reaches_the_secret(other)
