"""`/odds` and `/rule`."""

import io

import pytest
from PIL import Image


@pytest.mark.usefixtures("real_pictures")
async def test_odds_come_with_a_chart_in_a_channel_with_no_game(server):
    reply = await server.spectator.slash("odds", weapon="Beam 2", at="ship", range=12.0, level=1)
    # Each die misses on 1-4, and is worth 3/6, plus a sixth of an unscreened die's 0.8.
    assert "Mean damage: **1.27**\nAt least 1: 56%" in reply.content
    [chart] = reply.attachments
    assert chart.filename == "chart.png"
    assert "The likeliest is 0, at 44%" in chart.description
    assert Image.open(io.BytesIO(await chart.read())).format == "PNG"


async def test_a_shot_that_cannot_tell_has_no_chart(server):
    reply = await server.blue.slash("odds", weapon="fighters", at="ship", range=8.01, count=4)
    assert "**0**. It is out of range" in reply.content
    assert reply.attachments == []


async def test_a_sure_hit_is_100_percent(server):
    text = await server.blue.say("odds", weapon="fighter-torpedo-sr-mini", at="ship", range=0.0, count=6)
    assert "At least 6: 100%" in text


async def test_the_biggest_volley_is_answered_during_a_game(server):
    await server.begin()
    assert "**480.00**" in await server.blue.say("odds", weapon="pulser-c", at="ship", range=1.0, count=100)


async def test_bad_odds_are_refused(server):
    assert "Did you mean beam" in await server.blue.say("odds", weapon="beam9", at="ship", range=1.0)
    assert "1 to 100" in await server.blue.say("odds", weapon="pds", at="salvo", range=1.0, count=10**9)


async def test_weapons_and_targets_are_completed(server):
    assert list(await server.blue.complete("odds", "weapon", "pulser")) == [
        f"pulser-{x}" for x in ("c", "m", "l", "pd")
    ]
    assert list(await server.blue.complete("odds", "at", "plasma")) == ["bolt"]
    assert "fighters" in await server.blue.complete("odds", "weapon", "")


@pytest.mark.parametrize("typed", ["DEF-9", "def9", " def – 9 "])
async def test_a_clause_shows_which_words_are_whose(server, typed):
    heading, _, his, ours = (await server.spectator.say("rule", topic=typed)).splitlines()
    assert heading == "### DEF-9 Scatterguns at fighters"
    assert his.startswith("**Hilal's rule:** ")
    assert ours.startswith("**Our ruling:** ")


async def test_a_clause_that_is_all_ours_is_not_credited_to_the_author(server):
    text = await server.blue.say("rule", topic="MOV-4")
    assert "**Our ruling:**" in text
    assert "Hilal" not in text


async def test_a_base_rule_is_found_by_its_topic_during_a_game(server):
    await server.begin()
    assert "5+ for row 2" in await server.blue.say("rule", topic="threshold")
    assert "**Our ruling:** a ship that ends its move off" in await server.blue.say("rule", topic="table edge")


async def test_a_long_section_is_attached_whole(server):
    reply = await server.blue.slash("rule", topic="Fire at fighters and ordnance")
    assert "DEF-23" in (await reply.attachments[0].read()).decode()


async def test_no_topic_gives_the_contents_and_an_unknown_one_is_refused(server):
    assert "- Interception" in await server.blue.say("rule")
    for topic in ("ORD-9", "wormholes", "@everyone"):
        assert "No rule matches" in await server.blue.say("rule", topic=topic)


async def test_a_completion_finds_what_it_names(server):
    assert list(await server.blue.complete("rule", "topic", "int-"))[:7] == [f"INT-{n}" for n in range(1, 8)]
    assert "Interception" in await server.blue.complete("rule", "topic", "")
    choices = await server.blue.complete("rule", "topic", "leech")
    assert choices
    for value in choices:
        assert "leech" in (await server.blue.say("rule", topic=value)).casefold()
