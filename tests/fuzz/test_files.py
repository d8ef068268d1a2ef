"""Whatever is uploaded is understood or refused. AIRBOSS_FUZZ=100 tries a hundred times as much."""

import asyncio
import gzip
import json
import tomllib

import pytest

from bot.core.viewers import PUBLIC
from bot.games import GAMES
from bot.referee import fleets, scenarios
from bot.referee.backups import reading
from bot.referee.offline import OfflineGame
from bot.referee.posts import board
from bot.referee.records import verify
from bot.referee.records.export import export
from bot.referee.records.report.data import report_data
from bot.referee.records.report.game_report import make_report
from tests.chat.scenarios import CARRIERS
from tests.fuzz.mutations import EFFORT, Tally, spoil_bytes, spoil_text, spoil_values
from tests.fuzz.tables import BATTLES, GM, as_toml, backed_up, sit
from tests.games.fullthrust.ship_files import SHARE_CODE, built, managed

SMALL = {"fullthrust": CARRIERS.encode(), "starfighter": BATTLES["patrol"], "campaign": BATTLES["narrow-front"]}
EGRET = {"name": "One", "design_id": "fb:test:egret"}
FOREIGN = {
    "ship": built(),
    "fleet": {"name": "Wing", "ships": [built(), built(name="Crane", fighters=[{"type": "attack", "hangar": "h"}])]},
    "design": {"schema_version": 1, "design": managed({"type": "hangar"})},
    "catalogue": {"schema_version": 1, "designs": [managed()]},
    "managed": {"schema_version": 2, "kind": "FTFleet", "fleet": {"ships": [EGRET]}, "designs": [managed()]},
}


def spoilt(rng, source, load=json.loads, dump=json.dumps):
    text, how = source.decode(), rng.randrange(8)
    if how > 1:
        return dump(spoil_values(rng, load(text))).encode()
    return spoil_text(rng, text, [text[:500]]).encode() if how else spoil_bytes(rng, source)


def look_over(match):
    """What is let in must be fit to store and to show."""
    game, view = match.game, match.public_view()
    assert game.state_type.model_validate_json(match.state.model_dump_json())
    assert board.board(match).text.encode()
    assert game.display.scene(view)
    assert all(game.display.describe(view, unit.tag) for unit in game.display.units(view)[:4])


@pytest.mark.parametrize("name", BATTLES)
def test_scenarios(rng, name):
    tally = Tally()
    for number in range(40 * EFFORT):
        with tally.trying(source := spoilt(rng, BATTLES[name], tomllib.loads, as_toml)):
            look_over(scenarios.open_match(source, 0, 0, 0)[0])
            if number % 10 == 0:
                OfflineGame(source, 1, {}, {}).play_turn()
    tally.check()


@pytest.mark.parametrize("name", [*FOREIGN, "survivors", "share code"])
def test_fleet_files(rng, name):
    lobby, tally = scenarios.open_for_fleets(2, None, 12, 1, 1, GM), Tally()
    ours = GAMES["fullthrust"].fleets
    game = OfflineGame(BATTLES["every-system"], 1, {}, {})
    list(game.play(2 * (name == "survivors")))
    survivors = ours.export(game.match.state, "Blue")[0].encode()
    for _ in range(40 * EFFORT):
        if name == "share code":
            source = spoil_text(rng, "https://example.org/?ship=" * rng.randrange(2) + SHARE_CODE, [*SHARE_CODE])
        elif name == "survivors":
            source = spoilt(rng, survivors, tomllib.loads, as_toml)
        else:
            source = spoilt(rng, json.dumps(FOREIGN[name]).encode())
        with tally.trying(source):
            fleets.add(context := sit(lobby), GM, "Blue", source, "all")
            look_over(context.match)
            fleets.describe(context.match, PUBLIC, None)
            if context.match.state.table.ships:
                ours.check(ours.export(context.match.state, "Blue")[0].encode(), [])
    tally.check()


@pytest.mark.parametrize("game", SMALL)
@pytest.mark.usefixtures("real_workers")
def test_backups(rng, game):
    file, tally = asyncio.run(backed_up(SMALL[game], 3)), Tally()
    lines = gzip.decompress(file).splitlines()
    frames = [place for place, line in enumerate(lines) if b'"is": "frame"' in line]
    for number in range(6 * EFFORT):
        place = rng.choice([0, rng.choice(frames), rng.randrange(len(lines))])
        changed = [*lines[:place], spoilt(rng, lines[place]), *lines[place + 1 :]]
        with tally.trying(set(changed[place].split(b", ")) - set(lines[place].split(b", "))):
            source = [file, spoil_bytes(rng, file)][number] if number < 2 else gzip.compress(b"\n".join(changed))
            match, past = asyncio.run(reading.read(1, source))
            if EFFORT > 1 and place:
                make_report(
                    report_data(
                        match,
                        [entry for *_, entry in past.events],
                        [frame for *_, frame in past.frames],
                        export(match, past),
                    )
                )
    tally.check()


@pytest.mark.parametrize("game", SMALL)
def test_exports(rng, game):
    played, tally = OfflineGame(SMALL[game], 1, {}, {}), Tally()
    list(played.play(2))
    record = json.dumps({key: value for key, value in played.export().items() if key != "units"}).encode()
    for _ in range(30 * EFFORT):
        with tally.trying(source := spoilt(rng, record)):
            assert verify.verify(verify.read(source)).findings
    tally.check()
