"""The page of a game's report, as `airboss play --report` writes it and a browser shows it."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright
from typer.testing import CliRunner

from bot.cli import app
from bot.referee.offline import OfflineGame
from bot.referee.records.report import page as pages
from bot.referee.records.report.data import report_data
from tests.browser import CHROMIUM, OFFLINE
from tests.chat.scenarios import BROADSIDES

TITLE, SIDE, SHIP = "</title><b>$name", "<script>x=1</script>", "</script><img src=x>**`&amp;"
MARKED_UP = (
    BROADSIDES.replace("Drill", TITLE)
    .replace('"Red"', f'"{SIDE}"')
    .replace("Kestrel", SHIP)
    .replace("Merlin", '"><script>x=2</script>')
    .replace("turns = 4", "turns = 2")
)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    (folder / "game.toml").write_text(MARKED_UP)
    line = ["play", str(folder / "game.toml"), "--seed", "1", "--report", str(folder / "out" / "game.html")]
    result = CliRunner().invoke(app, line)
    assert result.exit_code == 0, result.output
    return folder / "out" / "game.html"


@pytest.fixture(scope="module")
def browser():
    if CHROMIUM is None:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


def test_names_stay_text_and_nothing_is_fetched(browser, file):
    # Without the page's own policy, which would hide a failure to escape.
    tab, requests = browser.new_page(bypass_csp=True), []
    tab.on("request", lambda request: requests.append(request.url))
    tab.goto(file.as_uri())
    assert (tab.evaluate("window.x"), tab.locator("script").count(), requests) == (None, 1, [file.as_uri()])
    assert tab.evaluate("[...document.images].map(image => image.naturalWidth)") == [1000] * 4
    expect(tab.locator("h1")).to_have_text(TITLE)
    expect(tab.locator("#result h3")).to_contain_text(["Blue", SIDE])
    expect(tab.locator("main")).to_contain_text(f"B1 {SHIP}")


def test_buttons_and_arrow_keys_step_through_the_turns_on_a_phone(browser, file):
    tab = browser.new_page(viewport={"width": 360, "height": 700})
    tab.goto(file.as_uri())
    heading = tab.locator("h2:visible")
    expect(tab.get_by_role("button", name="Previous")).to_be_disabled()
    for title in ("Start", "Turn 1", "Turn 2", "Dice"):
        tab.get_by_role("button", name="Next").click()
        expect(heading).to_have_text([title])
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    for key, title in (("ArrowRight", "Dice"), ("ArrowLeft", "Turn 2"), ("ArrowLeft", "Turn 1")):
        tab.keyboard.press(key)
        expect(heading).to_have_text([title])
    tab.reload()
    expect(heading).to_have_text(["Turn 1"])
    expect(tab.locator("#turn-1 small i").first).to_have_text(re.compile("^[1-6]$"))
    tab.get_by_role("link", name="Result").click()
    expect(heading).to_have_text(["Result"])


def test_with_scripts_off_every_turn_is_shown(browser, file):
    tab = browser.new_page(java_script_enabled=False)
    tab.goto(file.as_uri())
    expect(tab.locator("h2:visible")).to_have_text(["Result", "Start", "Turn 1", "Turn 2", "Dice"])
    expect(tab.locator("button:visible")).to_have_count(0)


@pytest.mark.parametrize(("options", "why"), [("a.html --games 2", "--games"), ("fleet.toml", "ends in .html")])
def test_a_report_that_makes_no_sense_is_refused(options, why, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(app, f"play patrol --report {options}".split())
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert why in result.output


def test_a_page_that_would_be_too_big_cuts_only_its_long_turns(monkeypatch):
    game = OfflineGame(BROADSIDES.encode(), 1, {}, {})
    list(game.play(2))
    data = report_data(game.match, game.context.entries, game.context.frames, game.export())
    data = replace(data, entries=[*data.entries, *(entry for entry in data.entries * 200 if entry.turn == 2)])
    monkeypatch.setattr(pages, "LOG_BYTES", 20_000)
    monkeypatch.setattr(pages, "MAP_BYTES", 40_000)
    page = pages.page(data).decode()
    assert len(page) < 20_000 + 40_000 * 4 / 3 + 10_000
    assert re.findall(r"/log turn:(\d)", page) == ["2"]


def test_a_damaged_map_in_the_log_is_passed_over():
    game = OfflineGame(BROADSIDES.encode(), 1, {}, {})
    list(game.play(1))
    _, *rest = game.context.frames
    data = report_data(game.match, game.context.entries, ["{}", *rest], game.export())
    assert [each.turn for each in data.maps] == [1, 1, 2]
