"""A game hides a unit and a roll with `known_to` and audiences alone, and no command gives either away."""

import json

import pytest

from bot.games import GAMES
from bot.referee.backups import reading
from bot.referee.records import verify
from tests.fuzz.cloak import CLOAK, NAME, SCENARIO, TAG
from tests.fuzz.onlooker import here, reported, seen_by, shown

SECRETS = (TAG, NAME, "for its cloak", '"cloak"')


@pytest.fixture
async def cloaked(server, monkeypatch):
    """At the start of turn 2, with the cloaked ship's order written and one secret roll made."""
    monkeypatch.setitem(GAMES, CLOAK.id, CLOAK)
    await server.begin(SCENARIO, pace="standard")
    assert "❌" not in await server.red.say("orders", text=f"{NAME} +2")
    await server.play_until("Turn 2")
    await server.red.slash("orders", text=f"{TAG} P1")
    return server


def secrets_in(seen):
    return [secret for secret in SECRETS if secret in str(seen)]


async def everything(server, person):
    seen = await seen_by(server, person, ["R1", "B1"], ["B1 +1", "B1 fire R9", "R9 +1", "all +1"])
    seen["units"] = await person.complete("unit", "unit", "")
    seen["turn 1"] = await shown(await person.slash("log", turn=1))
    seen["survivors"] = await shown(await person.slash("fleet export", side="Red"))
    seen["channel"] = [await shown(post) for post in server.posts()]
    return seen


@pytest.mark.parametrize("person", ["blue", "spectator", "gm"])
async def test_nobody_else_is_shown_the_ship_or_its_roll(cloaked, person):
    assert secrets_in(await everything(cloaked, getattr(cloaked, person))) == []


async def test_the_report_and_the_gms_tools_show_neither(cloaked):
    waits = await cloaked.gm.complete("gm rewind", "to", "")
    seen = [
        await reported(cloaked),
        await cloaked.gm.complete("gm edit", "text", "R"),
        await cloaked.gm.say("game computer", side="Red"),
        *[await cloaked.gm.say("gm rewind", to=wait) for wait in waits],
    ]
    assert waits and secrets_in(seen) == []


@pytest.mark.parametrize(
    ("command", "option", "text"),
    [("unit", "unit", "{}"), ("log", "unit", "{}"), ("orders", "text", "{} +1"), ("plan", "text", "B1 fire {}")],
)
async def test_a_guess_at_its_tag_is_answered_as_for_no_ship(cloaked, command, option, text):
    guess, other = [await cloaked.blue.say(command, **{option: text.format(tag)}) for tag in (TAG, "R3")]
    assert guess.replace(TAG, "R3") == other


async def test_its_own_side_sees_it_everywhere(cloaked):
    seen = await everything(cloaked, cloaked.red)
    for asked in ("turn {}", "map {}", "fleet list {}", "units"):
        assert TAG in str(seen[asked]), asked
    assert NAME in str(seen["survivors"])
    assert NAME in await cloaked.red.say("unit", unit=TAG)
    assert "for its cloak" in str(seen["turn 1"])
    own = await cloaked.env.bot.referee.export(await here(cloaked), {"Red"})
    assert secrets_in(json.dumps(own)) == list(SECRETS)
    assert verify.verify(verify.Export.model_validate(own)).faults == []


async def test_the_roll_cannot_be_worked_out_until_the_end_and_can_then_be_checked(cloaked):
    await cloaked.play_until("Turn 3")
    assert [each["secret"] for each in (await cloaked.export())["dice"]] == [None] * 3
    await cloaked.gm.confirm("gm end")
    record = await cloaked.export()
    hidden = [roll for roll in record["rolls"] if "audience" in roll]
    assert [(roll["turn"], roll["audience"]) for roll in hidden] == [(1, ["Red"]), (2, ["Red"])]
    assert verify.verify(verify.Export.model_validate(record)).faults == []
    hidden[0]["faces"][0] = hidden[0]["faces"][0] % 6 + 1
    assert len(verify.verify(verify.Export.model_validate(record)).faults) == 1


async def test_a_backup_keeps_who_may_see_what(cloaked):
    backup = await (await cloaked.gm.slash("gm backup")).attachments[0].read()
    *_, past = reading.unpack(backup)
    assert [entry.audience for *_, entry in past.events if entry.kind == "CloakRolled"] == [{"Red"}]
    assert [json.loads(roll)["audience"] for *_, roll in past.rolls if "cloak" in roll] == [["Red"]]
