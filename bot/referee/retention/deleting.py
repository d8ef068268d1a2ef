"""Deleting a game for good. Someone who played in it with other people cannot do that alone."""

from dataclasses import dataclass

from bot.core.errors import Refusal
from bot.core.text import escape, listed
from bot.referee.gm_tools import fair_play
from bot.referee.match import Match
from bot.referee.play import waits
from bot.referee.posts.board import headline
from bot.referee.posts.post import Post
from bot.referee.retention import former_players
from bot.referee.service import Referee
from bot.storage import deletion_requests, game_rows, games, servers


@dataclass(frozen=True, slots=True)
class Asker:
    """Someone who asks to delete a game."""

    user: int
    is_manager: bool


async def question(referee: Referee, match: Match, asker: Asker) -> str:
    """What to confirm. It refuses someone who may neither delete the game nor ask to."""
    lines = [
        f"Delete this game for good? {headline(match)}",
        "Its position, orders, log, dice and report go, and no rewind brings them back. "
        "`/game export` or `/gm backup` saves a copy first.",
    ]
    if people := await _must_agree(referee, match, asker):
        lines.append(f"You or an earlier GM have played in it, so it is deleted only once {_any_of(people)} agrees.")
    return "\n".join(lines)


async def delete(referee: Referee, match: Match, asker: Asker, wait: int) -> list[int]:
    """Delete the game, or else ask those of whom one must agree, and return them."""
    async with referee.rewriting(match.channel):
        match = await referee.stored(match.id)
        waits.check(match, wait)
        if people := await _must_agree(referee, match, asker):
            await _ask(referee, match, asker.user, people)
            return people
        await game_rows.delete(referee.database, match.id)
    await game_rows.empty_journal(referee.database)
    return []


async def _must_agree(referee: Referee, match: Match, asker: Asker) -> list[int]:
    """The people of whom one has yet to agree."""
    for earlier in await deletion_requests.askers(referee.database, match.id, match.info.wait_number):
        if asker.user in _other_players(match, earlier, _side_of(match, earlier)):
            return []
    if asker.user != match.info.gm and not asker.is_manager:
        raise Refusal(f"Only this game's GM, <@{match.info.gm}>, or someone with Manage Channels can delete it.")
    # A channel manager who has not played may always delete, so that no game is kept for want of a yes.
    side = former_players.side_played(match.info, asker.user) if asker.is_manager else _side_of(match, asker.user)
    people = _other_players(match, asker.user, side)
    place = await servers.game(referee.database, match.id)
    if people and place and place.channel_deleted:
        raise Refusal(f"You have played in that game, so {_any_of(people)} must agree. Move it to a channel first.")
    return people


def _side_of(match: Match, user: int) -> str | None:
    """The side that a person has played. A GM also answers for an earlier GM's."""
    return fair_play.gm_side(match.info) if user == match.info.gm else former_players.side_played(match.info, user)


def _other_players(match: Match, user: int, side: str | None) -> list[int]:
    """A player's opponents, past and present, or their allies if there are none. Nobody, if they have not played."""
    played = match.info.sides_played
    if side is None:
        return []
    others = [other for other in played if other != user and other > 0]
    return [other for other in others if not match.status.allied(side, played[other])] or others


async def _ask(referee: Referee, match: Match, user: int, people: list[int]) -> None:
    """Record a request to delete, and ask the channel for another player's agreement."""
    if user in await deletion_requests.askers(referee.database, match.id, match.info.wait_number):
        raise Refusal(f"You have already asked, and {_any_of(people)} has yet to agree.")
    await deletion_requests.add(referee.database, match.id, user, match.info.wait_number)
    number = [game for game, _ in await games.in_channel(referee.database, match.channel)].index(match.id) + 1
    text = (
        f"🗑️ <@{user}> asks to delete **{escape(match.status.name)}** for good. To agree, {_any_of(people)} runs "
        f"`/game delete game:{number}`. Otherwise it is kept."
    )
    await referee.tell_channel(match.channel, Post(text=text, pings=people))


def _any_of(people: list[int]) -> str:
    names = listed(f"<@{user}>" for user in people)
    return names if len(people) == 1 else f"one of {names}"
