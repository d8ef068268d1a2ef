"""Names that are mentions, markdown, links, emoji or in other scripts stay text, in every game."""

import re
import tomllib

import pytest

from bot.drawing import draw
from bot.drawing.font_coverage import drawable
from bot.referee.backups.validate import is_plausible
from bot.referee.offline import OfflineGame
from bot.referee.posts import board, turn_report
from bot.referee.records import frames
from tests.chat.scenarios import CARRIERS
from tests.fuzz.mutations import EFFORT
from tests.fuzz.onlooker import force, here, seen_by
from tests.fuzz.tables import BATTLES, as_toml, lines_open_to
from tests.games.fullthrust.ship_files import as_file, built

SHORT = "@here<@7>~~`艦🚀"
LONG = f"{SHORT}[a](http://b.co)\u202e||"
LIVE = re.compile(r"@here|<@7>|~~|\|\||\]\(|http://|\u202e")
_INERT = re.compile(r"\\.|`[^`\n]*`")


def live(message):
    """What Discord would act on, and any code span that a name has left open."""
    text = _INERT.sub(" ", message)
    return [line for line in text.splitlines() if LIVE.search(line) or "`" in line]


def renamed(source):
    """A race's name must be one word, and is given one of another script."""
    data = tomllib.loads(source.decode())
    data |= {"name": LONG, "about": LONG}
    for place, side in enumerate(data.get("sides", [])):
        side["name"] = f"{SHORT}{place}"
        for number, unit in enumerate(side.get("ships") or side["craft"]):
            unit["name"] = f"{LONG}{place}{number}"
            if "design" in unit:
                unit["design"] = f"{SHORT}{list(data['designs']).index(unit['design'])}"
    if "designs" in data:
        data["designs"] = {f"{SHORT}{place}": design for place, design in enumerate(data["designs"].values())}
    for place, race in enumerate(data.get("races", [])):
        race |= {"name": "艦隊" + "甲乙丙"[place], "tag": "RGZ"[place], "alliance": f"{SHORT}{place}"}
        for number, each in enumerate([*race["worlds"], *race["fleets"]]):
            each["name"] = f"{SHORT}{place}{number}"
    return as_toml(data)


@pytest.mark.parametrize("name", ["every-system", "patrol", "narrow-front", *["every-option"] * (EFFORT > 1)])
def test_names_stay_text_through_a_whole_game(name):
    game = OfflineGame(renamed(BATTLES[name]).encode(), 3, {}, {})
    match, texts = game.match, list(game.notes)
    for _ in game.play(3 * EFFORT):
        texts += [board.board(match).text, board.headline(match)]
        for unit in match.game.display.units(match.public_view()):
            texts += match.game.display.describe(match.view({unit.side}), unit.tag)[0]
    texts.append(turn_report.transcript(game.context.entries))
    assert "here" in texts[-1]
    assert live("\n".join(texts)) == []
    assert all(is_plausible(frame.map) for frame in frames.read(match, game.context.frames))
    assert draw(match.game.display.scene(match.public_view())).startswith(b"\x89PNG")


@pytest.mark.parametrize("source", [CARRIERS.encode(), BATTLES["patrol"], BATTLES["narrow-front"], None], ids=range(4))
async def test_names_stay_text_in_discord_and_ping_nobody(server, rng, source):
    gm, blue, red = server.gm, server.blue, server.red
    await (server.open(renamed(source)) if source else gm.slash("game new"))
    for player in (blue, red):
        await player.slash("game join")
        if not source:
            ships = [built(name=LONG, **{SHORT: SHORT}), built({"name": LONG}, name=f"{LONG}2", mass=90)]
            await player.slash("fleet add", file=("fleet.json", as_file({"ships": ships})))
            await player.slash("fleet add", ships=f"{SHORT}, {LONG}?")
            await player.slash("fleet add", ships="all")
    await blue.slash("game join", side=SHORT)
    await gm.slash("fleet allow")
    await gm.slash("game start")
    await gm.slash("gm edit", text="turns 9", reason=LONG)
    await blue.slash("roll", reason=LONG)
    for _ in range(EFFORT):
        match = await here(server)
        if match.info.phase == "playing":
            tags = [unit.tag for unit in match.game.display.units(match.public_view())]
            lines = [line for seat in match.info.seats for line in lines_open_to(rng, match, seat, 1)[:5]]
            await seen_by(server, blue, tags[:2], [*lines, SHORT, f"{tags[1]} move {SHORT}", f"{tags[0]} {LONG}"])
            await force(server)
    for line in list(match.game.editing.examples(match.public_view()))[:: max(1, 8 // EFFORT)]:
        await gm.slash("gm edit", text=f"{line} named {SHORT}" if line.startswith("add") else line, reason=LONG)
    for name in ("gm peek", "gm rewind", "gm backup"):
        await gm.slash(name)
    await blue.confirm("game concede")
    await red.slash("game report")

    messages = list(server.env.backend.messages[server.channel.id].values())
    assert live("\n".join(message.content for message in messages)) == []
    assert sum("here" in message.content for message in messages) > 5
    assert {user for post in server.posts() for user in server.pinged(post)} <= {blue.id, red.id, gm.id}


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("B1 大和", "B1"), ("Émile 🚀 Zola", "Émile Zola"), ("Аврора Ω ◆", "Аврора Ω ◆"), ("艦隊", ""), ("", "")],
)
def test_a_picture_leaves_out_what_its_font_lacks(name, drawn):
    assert drawable(name) == drawn
