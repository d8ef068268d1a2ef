"""Seeded random use of the referee: whatever people do, it only ever refuses, and the game can go on."""

import os
import random
from contextlib import suppress
from functools import partial

import pytest

from bot.core.errors import Refusal
from bot.referee import consent, scenarios
from bot.referee.action_context import ActionContext
from bot.referee.backups import backup, reading
from bot.referee.clock import deadlines, notify
from bot.referee.committing import Request
from bot.referee.drafting import completions, panel, text_form
from bot.referee.gm_tools import gm, peek, rewind, undone_waits
from bot.referee.play import house_rolls, player_actions
from bot.referee.posts import board
from bot.referee.posts.post import MESSAGE_LIMIT, Post
from bot.referee.records import recaps, verify
from bot.referee.seating import assigning, lobby, reseating, seats
from bot.referee.seating.reseating import SeatChange
from bot.referee.service import Referee
from bot.storage import games, history
from bot.storage.database import open_database
from tests.chat.scenarios import scenario
from tests.referee.panels import listed_units

GM, CHANNEL = 10**18, 1
USERS = [GM + number for number in range(6)]
PACES = ["live", "standard", "express"]
SEEDS = range(int(os.environ.get("AIRBOSS_SEEDS", 6)))
FLEETS = {
    side: [("carrier", x, y), ("gunboat", x, y + 2), ("buoy", x + 1, y)]
    for side, x, y in [("Blue", 0, 0), ("Red", 9, 0), ("Green", 4, 7)]
}


def some_lines(rng, match, user):
    """What a player might pick from the autocomplete or from a menu, or type."""
    command = rng.choice([None, match.status.stage.command])
    unit = rng.choice(match.game.display.units(match.public_view())).tag
    lines = [value for _, value in completions.complete(match, user, command, rng.choice(["", f"{unit} "]))]
    if units := listed_units(match, user):
        focus = rng.choice(units)
        shown = panel.panel(match, user, focus=focus)
        assert len(shown.text) <= MESSAGE_LIMIT
        panel.preview(match, user, focus[1])
        lines += [f"{focus[0]}: {option.value}" for menu in shown.order_menus for option in menu.options[:5]]
    lines += ["break if ship lost", "break if group lost", f"{unit} clear", "all hold"]
    return "; ".join(rng.sample(lines, rng.randint(1, 4))), command


def agreed(user, change):
    """A change of seat whose question is answered with yes. One that asks nothing must close no step."""

    def action(context):
        trial = ActionContext.on(context.match, context.now)
        try:
            reseating.carry_out(trial, user, change)
        except reseating.NeedsConfirming as question:
            reseating.carry_out(context, user, change, agreed=question.fingerprint)
        else:
            assert not trial.state_changed
            reseating.carry_out(context, user, change)

    return action


def some_action(rng, referee, match):
    anyone, side = rng.choice(USERS), rng.choice(match.status.sides)
    player = rng.choice([seat.user for seat in match.awaited if seat.user] or USERS)
    seat = rng.choice(match.info.seats)
    tags = [unit.tag for unit in match.game.display.units(match.public_view()) if unit.side == side]

    def expire(context):
        now = context.now = match.deadline or context.now
        referee.clock = lambda: now
        deadlines.expire(context)

    def edit_sheet(context):
        text = text_form.draft_as_text(match, player)
        kept = [line for line in text.splitlines() if rng.random() < 0.8]
        text_form.rewrite(context, player, "\n".join(kept), match.info.wait_number, text_form.fingerprint(text))

    weighted = [
        (25, partial(player_actions.ready, user=player)),
        (15, lambda context: player_actions.send(context, player, *some_lines(rng, match, player))),
        (4, lambda context: player_actions.send(context, anyone, *some_lines(rng, match, anyone))),
        (4, edit_sheet),
        (4, partial(player_actions.take_back, user=anyone)),
        (1, partial(peek.peek, user=GM, side=None)),
        (2, agreed(GM, SeatChange("replace", old=player, new=rng.choice([anyone, None])))),
        (6, partial(player_actions.set_pace, user=anyone, pace=rng.choice(PACES))),
        (1, partial(player_actions.concede, user=anyone, side=None)),
        (3, partial(seats.join, user=anyone, side=rng.choice([side, None]))),
        (2, agreed(anyone, SeatChange("leave"))),
        (6, agreed(GM, SeatChange("assign", units=" ".join(rng.sample(tags, 2)), new=anyone))),
        (3, agreed(GM, SeatChange("assign", side, new=anyone))),
        (1, agreed(GM, SeatChange("computer", rng.choice([side, None])))),
        (2, partial(assigning.hand_over, gm=GM, seat_id=seat.id, player=rng.choice([anyone, None]))),
        (2, partial(gm.force, user=GM, wait=match.info.wait_number)),
        (1, partial(gm.set_default_pace, user=GM, pace=rng.choice(PACES))),
        (0.3, partial(gm.end, user=GM, manages_channel=False)),
        (1, partial(deadlines.pause, user=GM)),
        (3, partial(deadlines.resume, user=GM)),
        (1, partial(deadlines.set_hours, user=GM, hours=rng.choice([0, 0.5, 24, 720]))),
        (1, partial(deadlines.remind, user=player, preferences=notify.Preferences(zone="Asia/Tokyo"))),
        (1, partial(house_rolls.roll, user=anyone, typed="2d6", reason=None)),
        (6, expire),
    ]
    weights, actions = zip(*weighted, strict=True)
    return rng.choices(actions, weights)[0]


async def act(rng, referee, action):
    def with_seeded_dice(context):
        context.draw_secret = lambda _turn: f"{rng.getrandbits(128):032x}"
        return action(context)

    await referee.act(Request(CHANNEL, "random"), with_seeded_dice)


async def go_back(rng, referee):
    async def fetch(match):
        recent = [wait.number for wait in await history.waits(referee.database, match.id)][-4:]
        return await undone_waits.find(referee.database, rng.choice(recent or [None]), match)

    def with_seeded_dice(context, undone):
        context.draw_secret = lambda _turn: f"{rng.getrandbits(128):032x}"
        rewind.rewind(context, undone, user=GM, wait=None, live=rng.random() < 0.3)

    await referee.act_on_history(Request(CHANNEL, "rewind"), fetch, with_seeded_dice)


async def back_up(referee):
    """With an opponent's yes, if the GM has come to need one."""
    request = Request(CHANNEL, "backup", GM)
    try:
        return (await backup.take(referee, request))[1]
    except consent.NeedsYes as needed:
        agree = partial(consent.agree, user=needed.proposal.deciders[0], number=needed.proposal.id)
        await referee.act(Request(CHANNEL, "yes"), agree)
        return (await backup.take(referee, request))[1]


async def check(referee, match):
    stored = await Referee(referee.database, referee.clock).match(CHANNEL)
    assert (stored.info, stored.secrets, stored.deadline) == (match.info, match.secrets, match.deadline)
    if match.info.phase == "playing":
        is_timed = bool(match.info.hours) and match.info.paused is None
        assert bool(match.deadline) == (is_timed and not match.waits_for_computer)
        assert not any(seat.computer for seat in match.awaited)
    for user in USERS:
        owes = any(seat.user == user for seat in match.awaited)
        assert len(await games.awaiting(referee.database, match.guild, user)) == owes
    rows = await referee.database.rows("DELETE FROM outbox RETURNING post")
    for post in [board.board(match), *(Post.model_validate_json(row[0]) for row in rows if row[0])]:
        assert 0 < len(post.text) <= MESSAGE_LIMIT
        assert not any(secret in post.model_dump_json() for secret in match.secrets.values())


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_actions_are_carried_out_or_refused(seed, tmp_path):
    rng = random.Random(seed)
    fleets = dict(list(FLEETS.items())[: 2 + seed % 2])
    async with open_database(tmp_path / "games.db") as database:
        referee = Referee(database, lambda: 1e9)
        match, _ = scenarios.open_match(scenario(turns=6, **fleets).encode(), 1, CHANNEL, GM)
        match.info.pace = PACES[seed % 3]
        await referee.open(Request(CHANNEL, "new"), match)
        for user, side in zip(USERS[1:], fleets, strict=False):
            await act(rng, referee, partial(seats.join, user=user, side=side))
        await act(rng, referee, agreed(GM, SeatChange("assign", units="B2", new=USERS[len(fleets) + 1])))
        await act(rng, referee, partial(lobby.start, gm=GM))
        for _ in range(150):
            before = await referee.match(CHANNEL)
            rewinding = before.info.phase == "over" or rng.random() < 0.05
            with suppress(Refusal):
                await (go_back(rng, referee) if rewinding else act(rng, referee, some_action(rng, referee, before)))
            match = await referee.match(CHANNEL)
            await check(referee, match)
            if not rewinding and match.info.phase == "playing" and before.awaited:
                # A rewind to seats that the computer has since taken leaves a wait for the GM to force.
                assert match.awaited or match.waits_for_computer
            for user in {seat.user for seat in match.awaited if seat.user}:
                assert (
                    len(panel.panel(match, user, recap=await recaps.recap(referee.database, match, user)).text)
                    <= MESSAGE_LIMIT
                )
        assert verify.verify(verify.Export.model_validate(await referee.export(match))).faults == []
        copy, _ = reading.unpack(await back_up(referee))
        match = await referee.match(CHANNEL)
        assert (copy.info, copy.state) == (match.info, match.state)
