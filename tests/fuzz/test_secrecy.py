"""In every game, one side's secrets are changed at random, and nothing changes for anybody else."""

from dataclasses import replace

import pytest

from tests.chat.scenarios import CARRIERS
from tests.fuzz.mutations import EFFORT
from tests.fuzz.onlooker import SEALED, computers_orders, force, here, put_back, reported, seen_by
from tests.fuzz.tables import BATTLES, lines_open_to

# Each with whether to play on first until there are secrets in its state, as well as in its drafts.
GAMES = {
    "carriers": (CARRIERS, True),
    "deployment": (None, False),
    "patrol": ("patrol", False),
    "narrow-front": ("narrow-front", True),
}
if EFFORT > 1:
    GAMES |= {name: (BATTLES[name].decode(), False) for name in ("every-system", "every-option", "border-war")}


async def seat_everybody(server, scenario, pace):
    await (server.open(scenario, pace) if scenario else server.gm.slash("game new", pace=pace))
    people = [server.member(f"player {place}") for place, _ in enumerate((await here(server)).status.sides)]
    for person in people:
        await person.slash("game join")
        if not scenario:
            await person.slash("fleet add", ships="carrier")
    await server.gm.slash("game start")
    return people


async def keep_secrets(server, rng, person):
    """Lines for now and for later, and doctrine."""
    match = await here(server)
    [seat] = match.seats_of(person.id)
    lines = lines_open_to(rng, match, seat)
    if chosen := [line for line in lines if rng.random() < 0.5 or " react " in line]:
        await person.slash("plan", text="; ".join(chosen))
    for topic in rng.sample(match.game.topics, min(2, len(match.game.topics))):
        await person.slash("doctrine", topic=topic.name, answer=rng.choice(list(topic.answers)))


def unsealed(match, side, opening):
    """With the side's missions, stances and standing reactions as they were at the start."""
    if not (part := SEALED.get(match.game.id)):
        return match
    kept = {name: each for name, each in getattr(match.state, part).items() if name != side}
    first = {name: each for name, each in getattr(opening.state, part).items() if name == side and each}
    return replace(match, state=match.state.model_copy(update={part: kept | first}))


async def play_a_wait(server, rng, people):
    for person in people:
        await keep_secrets(server, rng, person)
    await force(server)
    return await here(server)


@pytest.mark.parametrize("pace", ["live", "standard", "express"][:EFFORT])
@pytest.mark.parametrize("name", GAMES)
async def test_one_sides_secrets_change_nothing_that_others_can_see(server, rng, name, pace):
    scenario, seals = GAMES[name]
    people = await seat_everybody(server, scenario, pace)
    match = opening = await here(server)
    while seals and unsealed(match, match.status.sides[0], opening).state == match.state:
        assert match.info.phase == "playing", "the game ended before anything was sealed"
        match = await play_a_wait(server, rng, people)
    varied_waits = 0
    for wait in range(EFFORT):
        if wait and (match := await play_a_wait(server, rng, people)).info.phase != "playing":
            break
        keeper, spectator = people[wait % len(people)], (server.spectator, server.gm)[wait % 2]
        other = rng.choice([person for person in people if person is not keeper])
        [own], [theirs] = match.seats_of(keeper.id), match.seats_of(other.id)
        tags = [unit.tag for unit in match.game.display.units(match.public_view()) if unit.side == own.side][
            : 2 + EFFORT
        ]
        lines = [*lines_open_to(rng, match, own, 1)[:4], *lines_open_to(rng, match, theirs, 1)[:8]]
        views = []
        for varied in (False, True):
            await put_back(server, unsealed(match, own.side, opening) if varied else match)
            if varied:
                await keep_secrets(server, rng, keeper)
            now = await here(server)
            view = await seen_by(server, other, tags, lines)
            view["spectator"] = await seen_by(server, spectator, tags[-1:], lines)
            views.append(view | {"report": await reported(server), "computer": computers_orders(now, theirs.side)})
        assert views[0] == views[1]
        varied_waits += now.drafts.lines != match.drafts.lines or now.state != match.state
        await put_back(server, match)
    assert varied_waits
