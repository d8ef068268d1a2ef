"""Sealed orders and the dice. `tests/fuzz/test_secrecy.py` varies the secrets of every game at random."""

import hashlib
import re

import pytest

from tests.chat.harness import parts
from tests.chat.records import thrown
from tests.chat.scenarios import BROADSIDES, CARRIERS, scenario, to_activations


async def everything_seen_by(server, player, channel):
    """All that a player can see or ask for, less the game's own number."""
    seen = [message.content for message in server.posts(channel)] + [server.board(channel).content]
    asks = [("turn", {}), ("status", {}), ("map", {}), ("log", {}), ("game export", {}), ("doctrine", {})]
    asks += [("unit", {"unit": tag}) for tag in ("R1", "RF1", "B1")]
    asks += [(command, {"text": "RF1 hold; R1 clear; BF1 attack RF2"}) for command in ("orders", "declare", "activate")]
    for name, options in asks:
        reply = await player.slash(name, channel=channel, **options)
        seen += [reply.content, [part.get("options") for part in parts(reply)]]
        seen += [(file.description, await file.read()) for file in reply.attachments]
    for command in ("orders", "declare", "plan"):
        seen += [await player.actor.autocomplete(channel, command, "text", typed) for typed in ("", "R")]
    return seen


@pytest.mark.rule("SEQ-2", "MOV-6", "SEQ-7", "INT-2", "SEQ-8")
@pytest.mark.parametrize(
    ("closed", "one", "other"),
    [
        (0, "R1 launch RF1", "R1 launch none; R1 +2; R1 fire B1; break if ship lost"),
        (1, "RF1 escort R1", "RF1 close B1; RF1 attack B1"),
        (2, "RF1 attack BF1", "RF1 hold"),
        (3, "RF1 intercept BF1 pursue", "intercepts: RF1 hold"),
        (4, "RF1 intercept BF1 pursue", "RF1 intercept BF1 drive-off"),
        (5, "R1 pd BF2", "defence: R1 hold"),
    ],
)
async def test_reds_sealed_choices_change_nothing_that_others_see(server, seeded_dice, closed, one, other):
    script = [
        ("B1 launch BF1 BF2", "R1 launch RF1"),
        ("BF1 close R1; BF2 standoff R1 4", "RF1 escort R1"),
        ("BF1 attack R1; BF2 attack R1", "RF1 hold"),
        (None, "RF1 intercept BF1 pursue"),
        ("BF1 continue", None),
    ]
    views = []
    for number, (lines, doctrine) in enumerate([(one, "nearest"), (other, "weakest")]):
        seeded_dice()
        channel = server.guild.create_text_channel(f"game-{number}")
        await server.begin(CARRIERS, channel=channel)
        await server.red.slash("doctrine", channel=channel, topic="target", answer=doctrine)
        # In the fifth case the interception has been declared, and only its stance is still sealed.
        steps = [*script[:3], (None, lines)] if closed == 4 else script[:closed]
        for texts in steps:
            for player, text in zip((server.blue, server.red), texts, strict=True):
                if text:
                    assert "❌" not in await player.say("plan", channel=channel, text=text)
            await server.ready_all(channel)
        if closed != 4:
            assert "❌" not in await server.red.say("plan", channel=channel, text=lines)
        views.append(
            [await everything_seen_by(server, each, channel) for each in (server.blue, server.gm, server.spectator)]
        )
    assert views[0] == views[1]


async def test_a_mission_and_its_shortfall_are_told_only_to_their_side(server):
    await server.begin(scenario(Blue=[("carrier", 0, 0)], Red=[("carrier", 90, 0)]))
    await server.blue.slash("orders", text="B1 launch BF1")
    await server.ready_all()
    assert "mu short" in await server.blue.say("orders", text="BF1 close R1")
    await server.play_until("Turn 2")
    assert "78.0 mu from the goal of its `close` mission" in await server.blue.say("log", unit="BF1")
    assert "BF1 close R1" in await server.blue.say("unit", unit="BF1")
    others = [
        await server.red.say("log", unit="BF1"),
        await server.red.say("unit", unit="BF1"),
        str(await server.export()),
    ]
    assert not any("close" in text for text in others + [post.content for post in server.posts()])


async def test_every_roll_can_be_checked_against_a_hash_posted_before_it(server, real_dice):
    await server.begin(BROADSIDES, pace="standard")
    [promised] = re.findall(r"Turn 1 dice hash `(\w+)`", server.posts()[0].content)
    assert not (await server.blue.slash("roll", dice="3D20 + 1", reason="morale")).ephemeral
    await server.play_until("Turn 2")
    assert [entry["secret"] for entry in (await server.export())["dice"]] == [None, None]
    await server.ready_all()
    [secret] = re.findall(r"Turn 1 dice secret `(\w+)`", "".join(post.content for post in server.posts()))
    assert hashlib.sha256(secret.encode()).hexdigest() == promised

    await server.play_until("game is over")
    record = await server.export()
    secrets = {entry["hash"]: entry["secret"] for entry in record["dice"]}
    assert {"house", "initiative", "fire"} <= {roll["purpose"] for roll in record["rolls"]}
    assert all(roll["faces"] == thrown(secrets[roll["hash"]], roll) for roll in record["rolls"])


async def test_mounts_games_and_volleys_either_side_of_a_restart_are_independent(server, real_dice):
    monitors = scenario(Blue=[("monitor", 0, 0), ("monitor", 0, 1)], Red=[("monitor", 8, 0), ("monitor", 8, 1)])
    volleys = []
    for name in ("one", "two"):
        server.channel = server.guild.create_text_channel(name)
        await server.begin(monitors.replace("hull = 60", "hull = 400"))
        await to_activations(server)
        await server.ready_all()
        await server.restart()
        await server.ready_all()
        rolls = [roll for roll in (await server.export())["rolls"] if roll["purpose"] == "fire"]
        volleys += [tuple(roll["faces"][0] for roll in rolls[start : start + 30]) for start in (0, 30)]
    assert len(set(volleys)) == 4
    assert all(len(volley) == 30 and len(set(volley)) > 1 for volley in volleys)


async def test_a_house_roll_needs_no_game_and_refuses_nonsense(server):
    faces = re.search(r"`\[(.*)\]` \*\*(\d+)", await server.blue.say("roll", dice="2d6+3"))
    assert sum(map(int, faces[1].split(", "))) + 3 == int(faces[2])
    refusal = await server.blue.slash("roll", dice="9999d6")
    assert refusal.ephemeral
    assert "up to 100" in refusal.content
