"""`airboss demo`, played in a real browser."""

import re
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from typer.testing import CliRunner

from bot.cli import app
from tests.browser import CHROMIUM, OFFLINE


@pytest.fixture
def url():
    command = [Path(sys.executable).with_name("airboss"), "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0]
        finally:
            demo.terminate()


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on the PATH")
def test_two_players_finish_a_step_in_the_demo(url):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        page = browser.new_page(viewport={"width": 390, "height": 900})
        expect.set_options(timeout=30_000)
        page.goto(url)
        timeline = page.locator("#channel-timeline")

        # The page clears what is typed before it has finished loading.
        expect(page.locator("#preview-app")).to_have_attribute("aria-busy", "false")
        expect(timeline.get_by_alt_text(re.compile("^Map of First contact"))).to_be_visible()
        page.locator("#channel-composer-input").press_sequentially("/orders")
        page.get_by_role("option", name="/orders").first.click()
        page.keyboard.type("B1 P1+2")
        expect(page.get_by_role("option", name="B1 P1+2 · to")).to_be_visible()
        page.locator("#channel-composer button[type=submit]:visible").click()
        page.get_by_role("button", name="Ready", exact=True).click()
        expect(timeline).to_contain_text("Your draft is in")

        page.locator("#viewer-picker").select_option(label="Red player")
        expect(timeline).not_to_contain_text("Your draft is in")
        page.get_by_role("button", name="Take my turn").last.click()
        page.get_by_role("button", name="Ready", exact=True).click()
        expect(timeline).to_contain_text(re.compile(r"B1 P1\+2 to .* course 2, V10"))
        expect(timeline.get_by_alt_text(re.compile("^Map of First contact"))).to_have_count(2)
        browser.close()


def test_a_busy_port_is_refused_plainly():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        result = CliRunner().invoke(app, ["demo", "--no-browser", "--port", str(port)])
    assert result.exit_code == 1
    assert f"Port {port} cannot be used: address already in use." in result.stderr
