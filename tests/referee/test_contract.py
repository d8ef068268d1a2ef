"""The draft is a contract. Random drafts in every game, at every pace, run as their panels said that they would."""

import os
import random
from collections import defaultdict
from contextlib import suppress
from functools import partial

import pytest

from bot.core.errors import Refusal
from bot.referee import scenarios
from bot.referee.drafting import doctrine, text_form
from bot.referee.drafting.panel import panel
from bot.referee.play import player_actions
from tests.fuzz.tables import begin, lines_open_to, sit
from tests.games.fullthrust.play.scenarios import SCENARIOS
from tests.referee.contract import FIXED, Auditor, read_panel
from tests.referee.panels import listed_units, order_options

SEEDS = range(int(os.environ.get("AIRBOSS_SEEDS", 1)))
GAMES = {  # each with the number of waits to play
    "carrier-strike": (SCENARIOS["carrier-strike"], 14),
    "every-option": (SCENARIOS["every-option"], 10),
    "patrol": (scenarios.read_bundled("patrol"), 30),
    "gauntlet": (scenarios.read_bundled("gauntlet"), 20),
    "narrow-front": (scenarios.read_bundled("narrow-front"), 16),
}


def act(match, action):
    """The match after an action, or as it was if that is refused."""
    with suppress(Refusal):
        action(context := sit(match))
        match = context.match
        match.settle()
    return match


def pick_from_a_menu(rng, match, user):
    """It changes no line written for another unit, and no unit's place in the battle plan."""
    if not (units := listed_units(match, user)):
        return match
    stage, unit = rng.choice(units)
    lines = [option.value for option in order_options(match, user, (stage, unit))]
    line = rng.choice([*lines, f"{unit} clear"])
    after = act(
        match,
        partial(player_actions.send, user=user, text=f"{stage}: {line}", command=None, wait=match.info.wait_number),
    )
    changed = {part.split()[0] for part in line.split("; ")}
    [side] = [seat.side for seat in match.seats_of(user)]

    def others(each):
        stages = each.drafts.lines.get(side, {})
        kept = {
            name: [text for text in stages[name] if name != stage or text.split()[0] not in changed] for name in stages
        }
        return {name: sorted(texts) for name, texts in kept.items() if texts}

    assert others(after) == others(match), line
    if any(each.alternating and each.name == stage for each in match.game.stages):
        plans = [read_panel(each, user).texts(stage, *FIXED, "⚙️") for each in (match, after)]
        before, now = ([*dict.fromkeys(text.split()[0] for text in plan)] for plan in plans)
        assert [tag for tag in now if tag in before] == [tag for tag in before if tag in now], line
    return after


def write_ahead(rng, match, user):
    lines = lines_open_to(rng, match, match.seats_of(user)[0], each=1)
    text = "; ".join(rng.sample(lines, min(len(lines), rng.randint(1, 5))))
    return act(match, partial(player_actions.send, user=user, text=text, command=None))


def delete_from_the_sheet(rng, match, user):
    """The line stays deleted, unless the player is told why not, and no other unit's suggestion becomes written."""
    text = text_form.draft_as_text(match, user)
    rows = text.splitlines()
    if not (places := [place for place, row in enumerate(rows) if not row.endswith(":")]):
        return match
    place = rng.choice(places)
    stage, line = next(row for row in rows[place::-1] if row.endswith(":"))[:-1], rows.pop(place)
    context = sit(match)
    result = text_form.rewrite(context, user, "\n".join(rows), match.info.wait_number, text_form.fingerprint(text))
    before, after = read_panel(match, user), read_panel(context.match, user)
    if line in after.texts(stage, "✏️", "▫️", "⚙️") and not result.remarks:
        # A craft that holds still flies straight on, and a fleet still fields a force.
        hold = partial(player_actions.send, user=user, text=f"{stage}: {line.split()[0]} hold", command=None)
        assert line in read_panel(act(match, hold), user).texts(stage, "✏️"), (
            stage,
            line,
            before.lines[stage],
            after.lines[stage],
        )
    for name in after.lines:
        owned = {each.split()[0] for each in before.texts(name, "✏️", "⚠️")} | {line.split()[0]}
        assert {each.split()[0] for each in after.texts(name, "✏️")} <= owned, line
    return context.match


def change_doctrine(rng, match, user):
    topic = rng.choice(match.game.topics)
    answer = rng.choice(list(topic.answers))
    return act(match, partial(doctrine.set_doctrine, user=user, topic_name=topic.name, answer=answer, unit=None))


def choose_rounds(rng, match, user):
    if panel(match, user).round_by_round is None:
        return match
    return act(
        match,
        partial(
            player_actions.choose_rounds, user=user, wait=match.info.wait_number, round_by_round=rng.random() < 0.5
        ),
    )


EDITS = [pick_from_a_menu] * 4 + [write_ahead, write_ahead, delete_from_the_sheet, change_doctrine, choose_rounds]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("pace", ["live", "standard", "express"])
@pytest.mark.parametrize("name", GAMES)
def test_what_runs_was_on_the_panel_and_every_written_line_runs_or_has_a_notice(name, pace, seed, monkeypatch):
    monkeypatch.setattr("bot.referee.drafting.panel_text.MESSAGE_LIMIT", 100_000)
    (source, waits), rng = GAMES[name], random.Random(f"{name} {pace} {seed}")
    match = begin(source, pace)
    auditor, notices = Auditor(match.game), defaultdict(str)
    auditor.watch(monkeypatch)
    for _ in range(waits * {"live": 3, "standard": 1, "express": 1}[pace]):
        if match.info.phase != "playing":
            break
        for seat in match.awaited:
            for _ in range(rng.randint(0, 3)):
                match = rng.choice(EDITS)(rng, match, seat.user)
            auditor.panels[seat.side] = read_panel(match, seat.user)
            auditor.just_asked.add(seat.side)
            auditor.written = match.drafts.model_copy(deep=True).lines
            before = match
            player_actions.ready(context := sit(match), seat.user)
            (match := context.match).settle()
        if match.status.turn != before.status.turn or match.info.phase != "playing":
            earlier, notices = notices, defaultdict(str)
        else:
            earlier = notices
        for seat in match.info.seats:
            earlier[seat.side] += read_panel(match, seat.user).notices
        auditor.check_accounted_for(before, match, earlier)
    assert auditor.counts["written"] and auditor.counts["shown"]
