"""`/gm recover`: the games of deleted channels, and moving, backing up or deleting one."""

from dataclasses import replace

from bot.chat import permissions, retention
from bot.chat.components import widgets
from bot.chat.components.custom_id import CustomId
from bot.chat.handlers import backups, deleting
from bot.chat.interaction import Interaction, picked, request
from bot.chat.replies.reply import Reply
from bot.core.text import count, plain
from bot.referee.drafting.menus import PAGE_SIZE
from bot.referee.match import Match
from bot.referee.posts import board
from bot.referee.retention import deleted_channels
from bot.storage import servers
from bot.storage.servers import ListedGame

OLDER = "older"


async def _own_games(interaction: Interaction) -> list[ListedGame]:
    games = await servers.games(interaction.client.referee.database, interaction.guild_id or 0)
    manages = interaction.permissions.manage_guild
    return [game for game in games if deleted_channels.may_recover(game, interaction.user.id, manages_server=manages)]


async def offer(interaction: Interaction, start: int = 0) -> Reply:
    """Show a menu of the games that the member may recover, the unfinished first. A lone game is shown at once."""
    if start == 0:
        unchecked = {game.channel for game in await _own_games(interaction) if not game.channel_deleted}
        await retention.check_channels(interaction.client, unchecked)
    games = sorted((game for game in await _own_games(interaction) if game.channel_deleted), key=lambda game: game.over)
    if not games:
        return Reply("You are not the GM of any game whose channel has been deleted.")
    if len(games) == 1:
        return await _show(interaction, games[0].id)
    page = games[start : start + PAGE_SIZE] or games[:PAGE_SIZE]
    options = [widgets.option(plain(game.headline), str(game.id)) for game in page]
    if len(games) > start + PAGE_SIZE:
        options.append(widgets.option("More…", OLDER))
    custom_id = CustomId("recover", 0, argument=start)
    menu = widgets.menu("Pick a game…", custom_id, options)
    return Reply(f"Deleted channels have left {count(len(games), 'game')}, the newest first.", widgets.view_of([menu]))


async def pick(interaction: Interaction, custom_id: CustomId) -> Reply:
    value = picked(interaction)
    if value == OLDER:
        return await offer(interaction, start=custom_id.argument + PAGE_SIZE)
    return await _show(interaction, int(value))


async def _find(interaction: Interaction, game: int) -> Match:
    manages = interaction.permissions.manage_guild
    return await deleted_channels.find(
        interaction.client.referee, game, interaction.guild_id, interaction.user.id, manages_server=manages
    )


async def _show(interaction: Interaction, game: int) -> Reply:
    match = await _find(interaction, game)
    actions = {"recover-move": "Move it here", "recover-backup": "Back it up", "recover-delete": "Delete it"}
    if interaction.user.id != match.info.gm or (await interaction.client.referee.match(match.channel)).id != game:
        del actions["recover-backup"]  # a backup is the GM's, and of a channel's newest game
    players = ", ".join(dict.fromkeys(seat.holder for seat in match.info.seats))
    return Reply(
        f"{board.headline(match)}\nIts channel has been deleted, and its clock is stopped. Players: {players}.",
        widgets.view_of(widgets.button(label, CustomId(action, game)) for action, label in actions.items()),
    )


async def move(interaction: Interaction, custom_id: CustomId) -> Reply:
    match = await _find(interaction, custom_id.match)
    warnings = await permissions.check_may_open(interaction)
    match = await deleted_channels.move(interaction.client.referee, request(interaction, "move"), match)
    return Reply("\n".join([f"Moved here: {board.headline(match)}", *warnings]))


async def back_up(interaction: Interaction, custom_id: CustomId) -> Reply:
    match = await _find(interaction, custom_id.match)
    return await backups.back_up(interaction, replace(request(interaction, "backup", match.id), channel=match.channel))


async def delete(interaction: Interaction, custom_id: CustomId) -> Reply:
    return await deleting.ask(interaction, await _find(interaction, custom_id.match))
