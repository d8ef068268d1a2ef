"""`/gm recover`: the games of deleted channels, and moving, backing up or deleting one."""

from dataclasses import replace

from discord import SelectOption, ui

from bot.chat import deleting, permissions, retention, saving
from bot.chat.base import Call, request
from bot.chat.components import PAGE, Address, view_of
from bot.chat.replies import Reply
from bot.core.text import count, plain, shorten
from bot.referee.match import Match
from bot.referee.posts import board
from bot.referee.retention import deleted_channels
from bot.storage import servers
from bot.storage.servers import ListedGame

OLDER = "older"


async def _own_games(call: Call) -> list[ListedGame]:
    games = await servers.games(call.client.referee.database, call.guild_id or 0)
    manages = call.permissions.manage_guild
    return [game for game in games if deleted_channels.may_recover(game, call.user.id, manages_server=manages)]


async def offer(call: Call, start: int = 0) -> Reply:
    """A menu of the games, the unfinished first. A lone game is shown at once."""
    unknown = {game.channel for game in await _own_games(call) if not game.channel_deleted}
    await retention.check_channels(call.client, () if start else unknown)
    games = sorted((game for game in await _own_games(call) if game.channel_deleted), key=lambda game: game.over)
    if not games:
        return Reply("You are not the GM of any game whose channel has been deleted.")
    if len(games) == 1:
        return await _show(call, games[0].id)
    page = games[start : start + PAGE] or games[:PAGE]
    options = [SelectOption(label=shorten(plain(game.headline), 100), value=str(game.id)) for game in page]
    if len(games) > start + PAGE:
        options.append(SelectOption(label="More…", value=OLDER))
    address = Address("recover", 0, number=start)
    menu: ui.Item[ui.View] = ui.Select(custom_id=str(address), placeholder="Pick a game…", options=options)
    return Reply(f"Deleted channels have left {count(len(games), 'game')}, the newest first.", view_of([menu]))


async def pick(call: Call, at: Address, value: str) -> Reply:
    return await (offer(call, at.number + PAGE) if value == OLDER else _show(call, int(value)))


async def _find(call: Call, game: int) -> Match:
    manages = call.permissions.manage_guild
    return await deleted_channels.find(call.client.referee, game, call.user.id, manages_server=manages)


async def _show(call: Call, game: int) -> Reply:
    match = await _find(call, game)
    actions = {"recover-move": "Move it here", "recover-backup": "Back it up", "recover-delete": "Delete it"}
    if call.user.id != match.info.gm or (await call.client.referee.match(match.channel)).id != game:
        del actions["recover-backup"]  # a backup is the GM's, and of a channel's newest game
    players = ", ".join(dict.fromkeys(seat.holder for seat in match.info.seats))
    return Reply(
        f"{board.headline(match)}\nIts channel has been deleted, and its clock is stopped. Players: {players}.",
        view_of(ui.Button(label=label, custom_id=str(Address(action, game))) for action, label in actions.items()),
    )


async def move(call: Call, at: Address) -> Reply:
    match = await _find(call, at.match)
    warnings = await permissions.check_may_open(call)
    match = await deleted_channels.move(call.client.referee, request(call, "move"), match)
    return Reply("\n".join([f"Moved here: {board.headline(match)}", *warnings]))


async def back_up(call: Call, at: Address) -> Reply:
    match = await _find(call, at.match)
    return await saving.back_up(call, replace(request(call, "backup", match.id), channel=match.channel))


async def delete(call: Call, at: Address) -> Reply:
    return await deleting.ask(call, await _find(call, at.match))
