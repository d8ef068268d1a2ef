"""All that one person can see or ask for, through the real bot."""

from bot.core.viewers import PUBLIC
from bot.games import GAMES
from bot.referee.drafting.battle_plan import draft_for
from bot.referee.records.report.data import report_data
from bot.storage import history
from tests.chat.harness import parts

LOOKS = ("turn", "status", "map", "log", "doctrine", "game export", "game waiting", "game list", "fleet list")
assert set(GAMES) == {"fullthrust", "starfighter", "campaign"}, "say in SEALED where a new game keeps its secrets"
SEALED = {"fullthrust": "sealed", "campaign": "reactions"}  # the part of a state that is kept by side


async def here(server):
    return await server.env.bot.referee.match(server.channel.id)


async def force(server):
    await server.gm.click(await server.gm.slash("gm force"), "Confirm")


async def put_back(server, match):
    """Behind the referee's back, so that the channel hears nothing."""
    referee = server.env.bot.referee
    snapshot = match.info.model_dump_json(), match.state.model_dump_json()
    await referee.database.rows("UPDATE games SET info = ?, state = compress(?) WHERE id = ?", *snapshot, match.id)
    await referee.database.rows("DELETE FROM visits")
    referee.clear_cache()


async def shown(message):
    files = [(file.description, (await file.read()).decode(errors="replace")) for file in message.attachments]
    return message.content, files, [part.get("options") or part.get("label") for part in parts(message)]


async def seen_by(server, person, tags, lines):
    """By what was asked. They ask after these units, and try these lines; the game is then put back as it was."""
    match = await here(server)
    asks = [(name, {}) for name in LOOKS] + [(name, {"unit": tag}) for name in ("unit", "log") for tag in tags]
    seen = {"board": server.board().content, "posts": [post.content for post in server.posts()]}
    if match.seats_of(person.id):
        command = match.status.stage.command
        for name, typed in [(command, ""), ("plan", ""), ("plan", f"{tags[0]} ")]:
            seen[f"suggestions {name} {typed}"] = await person.complete(name, "text", typed)
        asks += [(name, {"text": "; ".join(lines)}) for name in ("plan", command) if name != "activate"]
    for name, options in asks:
        seen[f"{name} {options}"] = await shown(await person.slash(name, **options))
    await put_back(server, match)
    return seen


async def reported(server):
    """What `/game report` is drawn from."""
    referee, match = server.env.bot.referee, await here(server)
    entries = await history.entries(referee.database, match.id, PUBLIC)
    frames = [frame for _, undone, frame in await history.frames(referee.database, match.id) if not undone]
    return report_data(match, entries, frames, await referee.export(match))


def computers_orders(match, side):
    draft = draft_for(match, side, match.status.stage)
    units = [decision.unit for decision in match.game.rules.decisions(match.state) if decision.side == side]
    return [line.text for line in draft.fill(units, {side: match.game.pilots["computer"]})]
