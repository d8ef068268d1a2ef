"""Every order line on every page is read by its game. `test_edits.py` has the GM's lines."""

import re
from functools import cache

import pytest

from bot.core.errors import Refusal
from bot.core.orders import Clear
from bot.core.viewers import PUBLIC
from bot.games import GAMES
from bot.referee.drafting import lines
from bot.referee.scenarios import open_match, read_bundled
from tests.docs.pages import DOCS, PAGES, name_of
from tests.games.fullthrust.play.scenarios import SCENARIOS
from tests.games.fullthrust.skirmish import GAME, Skirmish, group, organism, ship

# The guide calls every ship B1.
FLAGSHIPS = {
    "cruiser": ship("B1", (0, 0), "fcs", "2 pds", "beam1", "beam2", "torpedo"),
    "organism": organism("B1", (0, 0), "cortex", "stinger", "pod"),
}
ENEMIES = [ship("R2", (0, 9)), ship("R3", (3, 9)), group("RF1", (0, 9))]
# Between them, these have all the units and systems that the pages speak of.
BATTLES = {
    "fullthrust": ["carrier-strike", "every-system", "every-option", *FLAGSHIPS],
    "starfighter": ["patrol"],
    "campaign": ["border-war"],
}
ORDER = re.compile(r"(?:[A-Z]{1,2}\d+[a-z]?|[A-Z]|all|break) \S")


@cache
def opened(name):
    """The battle's game, and a spectator's view of it."""
    if name in FLAGSHIPS:
        battle = Skirmish(FLAGSHIPS[name], *ENEMIES)
        return GAME, GAME.view(battle.state, PUBLIC)
    match, _ = open_match(SCENARIOS.get(name) or read_bundled(name), 0, 0, 0)
    return match.game, match.public_view()


def shown(text):
    blocks = re.findall(r"(?s)```orders\n(.*?)```", text)
    spans = re.findall(r"`(?:/(?:orders|declare|activate|plan) text:)?([^`]*)`", re.sub(r"(?s)```.*?```", "", text))
    for each in [*blocks, *filter(ORDER.match, spans)]:
        yield from (line for _, line in lines.split(each, ()) if line != str(Clear("")))


def cases():
    """A page that is named after a game is about that game. Any other may speak of any."""
    for path in (path for path in PAGES if path != DOCS / "edits.md"):
        sections = [path.read_text(encoding="utf-8")]
        games = [game for game in GAMES if game in name_of(path)] or GAMES
        battles = [[battle for game in games for battle in BATTLES[game]]]
        if path == DOCS / "orders.md":
            sections = re.split(r"## Special systems|## Optional rules", sections[0])
            battles = [[battle] for battle in BATTLES["fullthrust"][:3]]
        elif path == DOCS / "playing.md":
            battles = [["first-contact"]]
        elif path == DOCS / "players-guide.md":
            battles = [["carrier-strike"]]
        for section, among in zip(sections, battles, strict=True):
            yield from (pytest.param(line, among, id=f"{name_of(path)}: {line}") for line in shown(section))


@pytest.mark.parametrize(("line", "battles"), list(cases()))
def test_an_order_line_can_be_read(line, battles):
    refusals = []
    for game, view in map(opened, battles):
        # The referee turns `all` into a line for each unit.
        typed = re.sub("^all", next(unit.tag for unit in game.display.units(view) if unit.tag[-1].isdigit()), line)
        try:
            order = game.orders.read(view, typed)
        except Refusal as refusal:
            refusals.append(str(refusal))
        else:
            assert order.unit == ("" if line.startswith("break") else typed.split()[0])
            assert game.orders.read(view, str(order)) == order
            return
    pytest.fail(" ".join(refusals))


@pytest.mark.parametrize("game", GAMES)
def test_each_guide_shows_lines_that_are_found(game):
    assert len(list(shown(GAMES[game].guide))) > 5
