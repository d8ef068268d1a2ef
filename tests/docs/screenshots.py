"""Takes the pictures in the docs, of the real bot under simcord. `scripts/screenshots` runs it.

The dice are seeded, so a picture changes only when the bot does. Reread docs/playing.md afterwards: it quotes them.
"""

import asyncio
import io
import random
from contextlib import AsyncExitStack, asynccontextmanager
from types import SimpleNamespace
from unittest.mock import patch

from PIL import Image
from playwright.async_api import async_playwright, expect

from bot.referee import action_context
from bot.sandbox import sandbox
from tests.browser import CHROMIUM, OFFLINE
from tests.chat.harness import Server
from tests.docs.pages import DOCS

PHONE = {"width": 390, "height": 1400}  # tall enough that no message has to scroll
PICTURES = DOCS / "pictures"
# Leaves out what belongs to the preview's page: its shadows, and the highlight and toolbar that a click brings up.
PLAIN = """
* { box-shadow: none !important }
.channel-message { background: none !important }
.message-context-actions { display: none !important }
"""


class Camera:
    """Photographs messages as Blue's player sees them."""

    def __init__(self, server, browser):
        self.server, self.browser = server, browser

    async def take(self, message, open_menu=None):
        """One message, with the menu that has this placeholder open."""
        viewers = [self.server.blue.actor]
        async with (
            self.server.env.preview(self.server.channel, viewers=viewers, layout="channel") as preview,
            await self.browser.new_page(viewport=PHONE, bypass_csp=True) as page,
        ):
            await page.goto(preview.url)
            await expect(page.locator("#preview-app")).to_have_attribute("aria-busy", "false")
            shown = page.locator(f'.channel-message[data-message-id="{message.id}"]')
            await shown.scroll_into_view_if_needed()
            await shown.locator("img").evaluate_all("images => Promise.all(images.map(image => image.decode()))")
            if open_menu:
                await shown.get_by_text(open_menu).first.click()
                await page.mouse.move(0, 0)
            png = await shown.screenshot(animations="disabled", style=PLAIN)
        picture = Image.open(io.BytesIO(png)).convert("RGB")
        return picture.crop((0, 0, picture.width, picture.height - 2))  # the last rows show whatever comes next


@asynccontextmanager
async def seeded_server(seed):
    dice = random.Random(seed)
    with patch.object(action_context, "secrets", SimpleNamespace(token_hex=lambda size: dice.randbytes(size).hex())):
        async with AsyncExitStack() as stack:
            yield Server(await stack.enter_async_context(sandbox(":memory:")), None, stack)


def side_by_side(*pictures):
    """On the channel's colour, and cut to 256 colours to keep the file small."""
    size = (sum(picture.width for picture in pictures), max(picture.height for picture in pictures))
    sheet = Image.new("RGB", size, pictures[0].getpixel((pictures[0].width - 1, 0)))
    for number, picture in enumerate(pictures):
        sheet.paste(picture, (number * picture.width, 0))
    return sheet.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)


def save(path, picture):
    picture.save(path, optimize=True)
    print(f"{path.relative_to(DOCS.parent)}: {path.stat().st_size // 1000} KB")


async def first_game(server, camera):
    """The steps of docs/playing.md."""
    blue, red = server.blue, server.red

    await server.open("first-contact", "standard")
    await red.click(server.board(), "Join Red")
    save(PICTURES / "board.png", await camera.take(server.board()))
    await blue.click(server.board(), "Join Blue")
    await server.gm.click(server.board(), "Start")
    save(PICTURES / "ping.png", await camera.take(server.posts()[-1]))

    panel = await blue.click(server.posts()[-1], "Take my turn")
    save(PICTURES / "panel.png", await camera.take(panel))
    panel = await blue.select(panel, "Change a unit", "orders B1")
    save(PICTURES / "menu.png", await camera.take(panel, open_menu="B1: Turn"))
    panel = await blue.select(panel, "B1: Turn", "B1 P1")
    panel = await blue.select(panel, "B1: Speed", "B1 P1+2")
    save(PICTURES / "changed.png", await camera.take(panel))
    await blue.click(panel, "Ready")
    await red.slash("ready")
    save(PICTURES / "moves.png", await camera.take(server.posts()[-1]))

    panel = await blue.click(server.posts()[-1], "Take my turn")
    save(PICTURES / "plan.png", await camera.take(panel))
    await blue.click(panel, "Ready")
    await red.slash("ready")
    save(PICTURES / "report.png", await camera.take(server.posts()[-1]))

    await server.play_until("Turn 3 of 6, step 1A")
    save(PICTURES / "sheet.png", await camera.take(await blue.slash("unit", unit="R2")))


async def readme(server, camera):
    """A report, a panel and a sheet from the middle of a bigger battle."""
    await server.begin("carrier-strike", "standard")
    await server.play_until("Turn 3 of 8, step 1A")
    report = await camera.take(server.posts()[-1])
    panel = await server.blue.select(await server.blue.slash("turn"), "Change a unit", "orders B3")
    panel = await camera.take(panel)
    await server.play_until("Turn 5 of 8, step 1A")
    sheet = await camera.take(await server.blue.slash("unit", unit="B3"))
    save(DOCS / "screenshot.png", side_by_side(report, panel, sheet))


async def main():
    if CHROMIUM is None:
        raise SystemExit("The screenshots need Chromium on the PATH.")
    PICTURES.mkdir(exist_ok=True)
    expect.set_options(timeout=30_000)
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE) as browser,
    ):
        # With these seeds, each scene has a damaged ship to show.
        for scene, seed in ((first_game, 4), (readme, 1)):
            async with seeded_server(seed) as server:
                await scene(server, Camera(server, browser))


if __name__ == "__main__":
    asyncio.run(main())
