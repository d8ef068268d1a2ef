"""The `airboss` command. Each subcommand imports what it needs, so that `play` never waits for discord.py."""

import asyncio
import gc
from contextlib import suppress
from typing import Annotated

import typer

from bot.console import backup, check, odds, play, verify
from bot.console.common import read_scenario, refusals
from bot.core.errors import Refusal
from bot.referee.scenarios import OWN_FLEETS

app = typer.Typer(
    help="Airboss referees starship wargames by post, in Discord.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_show_locals=False,  # they would include the Discord token
)

NO_TOKEN = """\
Airboss has no Discord token yet.
  1. Open https://discord.com/developers/applications and choose New Application.
  2. On its Bot page choose Reset Token, and copy the token. No privileged intent is needed.
  3. In this folder, make a file called .env (or copy .env.example) with the line DISCORD_TOKEN=your-token
  4. Run this again. It prints the link that invites the bot to your server.
To try it first, with no token: airboss demo"""


@app.command()
def run() -> None:
    """Connect to Discord, with DISCORD_TOKEN and AIRBOSS_DATABASE from the environment or .env."""
    from bot.chat.serving import serve
    from bot.settings import Settings

    gc.freeze()  # or each full collection stalls every game while it walks the modules just imported
    settings = Settings()
    with refusals(), suppress(KeyboardInterrupt):
        if settings.discord_token is None:
            raise Refusal(NO_TOKEN)
        token = settings.discord_token.get_secret_value().strip()
        asyncio.run(serve(token, settings.airboss_database.absolute(), settings.airboss_log_level))


@app.command()
def demo(
    scenario: Annotated[
        str, typer.Argument(help=f"A bundled scenario, a file, or {OWN_FLEETS} to upload your own ships.")
    ] = "first-contact",
    solo: Annotated[bool, typer.Option("--solo", help="Play the first side, against the computer.")] = False,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default, any free one.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
) -> None:
    """Play in a Discord-like page on this computer, with no token or network."""
    with refusals(), suppress(KeyboardInterrupt):
        source = None if scenario.lower() == OWN_FLEETS else read_scenario(scenario)
        try:
            from bot.sandbox import serve_demo
        except ModuleNotFoundError as error:
            raise Refusal(f"The demo needs {error.name}. In the checkout, run: pip install '.[demo]'") from None
        asyncio.run(serve_demo(source, port, solo=solo, open_browser=browser))


app.command()(play.play)
app.command()(check.check)
app.command()(odds.odds)
app.command()(verify.verify)
app.command()(backup.backup)
app.command()(backup.restore)
