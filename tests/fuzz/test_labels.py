"""Discord sometimes sends a suggestion's label in place of its value. Every label must do what its value does."""

from itertools import product

from discord import app_commands

from bot.chat.commands import COMMANDS
from bot.chat.replies.answering import answered
from bot.chat.replies.reply import Reply
from bot.referee import scenarios
from bot.referee.drafting import completions
from tests.fuzz.onlooker import force

TREE = [
    command
    for top in COMMANDS
    for command in (top.walk_commands() if isinstance(top, app_commands.Group) else [top])
    if isinstance(command, app_commands.Command)
]
OPTIONS = [(command, option.name) for command in TREE for option in command.parameters if option.autocomplete]
ORDERS = [(command, option) for command, option in OPTIONS if option == "text" and command.parent is None]
NEEDS = {"answer": "topic", "value": "option", "text": "unit"}  # an option whose suggestions depend on another
WAITS = 12


async def gather(server, offers, options):
    """Add each option's values and labels, with the other options that they were offered with."""
    for command, option in options:
        name, needed, contexts = command.qualified_name, NEEDS.get(option), [{}]
        if needed and command.get_parameter(needed):
            contexts = [{needed: value} for value in await server.gm.complete(name, needed, "")]
        for others, typed in product(contexts, ("", "fire")):
            offered = await server.gm.complete(name, option, typed, **others)
            offers.setdefault((command, option), {}).update(dict.fromkeys(offered.items(), others))


async def offers_in_a_game(server, scenario):
    """The GM plays every side, and so is offered everything."""
    offers = {}
    await server.open(scenario)
    await gather(server, offers, OPTIONS)
    for side in await server.gm.complete("game join", "side", ""):
        await server.gm.slash("game join", side=side)
    await server.gm.slash("game start")
    for _ in range(WAITS):
        await gather(server, offers, ORDERS)
        await force(server)
    await gather(server, offers, OPTIONS)
    return offers


async def offers_in_a_lobby(server):
    offers = {}
    await server.gm.slash("game new")
    await server.gm.slash("game join")
    await server.gm.slash("fleet add", ships="carrier")
    await gather(server, offers, OPTIONS)
    return offers


async def test_every_label_of_every_option_reaches_its_command_as_the_value(server, monkeypatch):
    games = [await offers_in_a_lobby(server)]
    for scenario in ("carrier-strike", "patrol", "narrow-front"):
        server.channel = server.guild.create_text_channel(scenario)
        games.append(await offers_in_a_game(server, scenario))

    @answered
    async def echo(_call, **options):
        received.update(options)
        return Reply("Received.")

    received, samples = {}, {"string": "x", "user": server.red.actor}
    for command, option in OPTIONS:
        offered = {pair: others for offers in games for pair, others in offers[command, option].items()}
        assert offered, f"/{command.qualified_name} never suggested its {option}"
        monkeypatch.setattr(command, "_callback", echo)
        required = {each.name: samples[each.type.name] for each in command.parameters if each.required}
        for (value, label), others in offered.items():
            await server.gm.slash(command.qualified_name, **required | others | {option: label})
            assert received.pop(option) == value, label


async def test_a_label_opens_its_scenario(server):
    labels = await server.gm.complete("game new", "scenario", "patrol")
    assert "is open" in await server.gm.say("game new", scenario=labels["patrol"])


async def test_labels_give_the_same_odds(server):
    weapon = (await server.blue.complete("odds", "weapon", "beam2"))["beam2"]
    at = (await server.blue.complete("odds", "at", "ship"))["ship"]
    by_value = await server.blue.say("odds", weapon="beam2", at="ship", range=6)
    assert "Mean" in by_value
    assert await server.blue.say("odds", weapon=weapon, at=at, range=6) == by_value


async def test_a_label_can_be_followed_by_more_lines(server):
    await server.begin()
    label = (await server.blue.complete("orders", "text", "B1 P1"))["B1 P1"]
    assert await server.blue.say("orders", text=f"{label}; B2 +1") == await server.blue.say(
        "orders", text="B1 P1; B2 +1"
    )


async def test_a_label_fills_in_the_option_that_another_depends_on(server):
    await server.begin()
    topic, label = next(iter((await server.blue.complete("doctrine", "topic", "")).items()))
    answers = await server.blue.complete("doctrine", "answer", "", topic=topic)
    assert answers
    assert await server.blue.complete("doctrine", "answer", "", topic=label) == answers


async def test_a_name_may_have_the_dot_that_starts_a_labels_detail(server):
    await server.open(scenarios.read_bundled("first-contact").decode().replace('"Blue"', '"Red · North"'))
    [label] = (await server.blue.complete("game join", "side", "north")).values()
    assert "Red · North" in await server.blue.say("game join", side=label)


async def test_a_semicolon_in_a_detail_does_not_start_another_line(server, monkeypatch):
    monkeypatch.setattr(completions, "complete", lambda *_: [("B1 +1 · faster; B2 +2", "B1 +1")])
    await server.begin()
    [label] = (await server.blue.complete("orders", "text", "")).values()
    answer = await server.blue.say("orders", text=label)
    assert ("B1 +1" in answer, "B2 +2" in answer, "❌" in answer) == (True, False, False)
