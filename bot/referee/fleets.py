"""The `/fleet` commands: who may change which fleet in the lobby, and exporting one."""

from collections.abc import Sequence
from typing import Any

from bot.core.errors import Refusal
from bot.core.fleets import AddResult, Fleets
from bot.core.game import AnyGame, Unit
from bot.core.options import Setting
from bot.core.text import code, escape, listed, shorten
from bot.core.viewers import Viewer
from bot.games import GAMES
from bot.referee.action_context import ActionContext
from bot.referee.drafting.completions import unit_named
from bot.referee.match import Match
from bot.referee.match_info import Seat
from bot.referee.posts.post import MESSAGE_LIMIT, Post
from bot.referee.seating import fleet_owners

EVERYTHING = "all"


def usual_game() -> AnyGame:
    """The game that is played when no scenario names another."""
    return next(game for game in GAMES.values() if game.fleets)


def fleets_of(game: AnyGame) -> Fleets[Any]:
    """A game's fleet tools. It refuses a game whose scenario sets the forces."""
    if game.fleets is None:
        raise Refusal(f"In {game.title}, the scenario sets the forces.")
    return game.fleets


def own_side(match: Match, user: int, typed: str | None) -> str:
    """The side whose fleet a person means to change: their own or, for the GM, also one that has no player."""
    own = [seat.side for seat in match.seats_of(user)]
    unplayed = [side for side in match.status.sides if not any(seat.user for seat in match.team(side))]
    theirs = own + (unplayed if user == match.info.gm else [])
    if typed:
        side = match.side_named(typed)
        if side not in theirs:
            raise Refusal(f"{escape(side)}'s fleet is for its own players to change, or the GM if it has none.")
        return side
    if not theirs:
        raise Refusal("Take a side with `/game join` first, and then bring its fleet.")
    if len(own or theirs) > 1:
        raise Refusal(f"Say which `side`: {listed(map(escape, theirs))}.")
    return theirs[0]


def _ships(match: Match, side: str) -> list[Unit]:
    return [unit for unit in match.units_of(side) if not unit.belongs_to]


def _other_owner(match: Match, user: int, unit: Unit) -> Seat | None:
    """The team-mate who brought a unit, or was assigned it."""
    seat = match.commander(unit.side, unit.tag)
    is_theirs = any(tag in seat.units for tag in (unit.tag, *unit.belongs_to))
    return seat if is_theirs and seat.user not in (None, user) else None


def _require_own(match: Match, user: int, unit: Unit) -> None:
    own_side(match, user, unit.side)
    if seat := _other_owner(match, user, unit):
        raise Refusal(f"{unit.tag} is commanded by {seat.holder}, so it is for them to change.")


def _claim(context: ActionContext, user: int, side: str) -> None:
    fleet_owners.claim(context, user, side, has_ships=bool(_ships(context.match, side)))


def _announce(context: ActionContext, user: int, what: str) -> None:
    """Name whoever changed a fleet, in the channel and the log. The post is silent, since there may be many."""
    text = shorten(f"<@{user}> {what}", MESSAGE_LIMIT)
    context.posts.append(Post(text=text, silent=True))
    context.log_text(text, "FleetChanged")


def _titles(units: Sequence[Unit]) -> str:
    return listed(dict.fromkeys(f"{unit.tag} {escape(unit.name)}".strip() for unit in units))


def _sides_of(units: Sequence[Unit]) -> str:
    return listed(dict.fromkeys(escape(unit.side) for unit in units))


def _begin_lobby_change(context: ActionContext) -> Match:
    """Make the state ready to be changed. It refuses once the game has started."""
    match = context.match
    match.require_open()
    if match.info.phase != "lobby":
        raise Refusal("The game has started, so its fleets and options are settled.")
    context.begin_state_change()
    return match


def _named(match: Match, viewer: Viewer, typed: str) -> list[Unit]:
    """The units in a typed list: tags split by spaces, or tags and names split by commas."""
    tags = {unit.tag for unit in match.game.display.units(match.view(viewer))}
    words = typed.replace(",", " ").upper().split()
    names = words if tags & set(words) and "," not in typed else typed.split(",")
    return [unit_named(match, viewer, name) for name in names if name.strip()]


def add(
    context: ActionContext, user: int, side: str | None, source: bytes | str | None, picks: str | None
) -> tuple[str, AddResult]:
    """Add ships from a file or the catalogue. Whoever brings them commands them."""
    match = _begin_lobby_change(context)
    side = own_side(match, user, side)
    _claim(context, user, side)
    before = {unit.tag for unit in _ships(match, side)}
    result = fleets_of(match.game).add(match.state, side, source, picks)
    if added := [unit for unit in _ships(match, side) if unit.tag not in before]:
        for seat in match.team(side):
            if seat.user == user:
                seat.units += [unit.tag for unit in added]
        _announce(context, user, f"has added {_titles(added)} to **{escape(side)}**.")
    return side, result


def remove(context: ActionContext, user: int, typed: str, side: str | None) -> list[str]:
    """Take ships out of a fleet. The GM may take out any, which is how a ship is ruled against."""
    match = _begin_lobby_change(context)
    is_gm = user == match.info.gm
    if typed.strip().lower() == EVERYTHING:
        side = match.side_named(side) if side and is_gm else own_side(match, user, side)
        units = [unit for unit in _ships(match, side) if is_gm or not _other_owner(match, user, unit)]
    else:
        units = _named(match, match.viewer(user), typed)
    if not units:
        raise Refusal("There is no ship there to remove.")
    if not is_gm:
        for unit in units:
            _require_own(match, user, unit)
            _claim(context, user, unit.side)
    tags = list(dict.fromkeys(unit.tag for unit in units))
    lines = fleets_of(match.game).remove(match.state, tags)
    _unassign_removed_units(match)
    _announce(context, user, f"has removed {_titles(units)} from **{_sides_of(units)}**.")
    return [f"Removed {listed(tags, 30)}.", *lines]


def _unassign_removed_units(match: Match) -> None:
    """Take removed units off their seats, or the next ship to get such a tag would get its commander too."""
    tags = {unit.tag for unit in match.game.display.units(match.full_view())}
    for seat in match.info.seats:
        seat.units = [tag for tag in seat.units if tag in tags]


def allow(context: ActionContext, user: int, typed: str | None) -> list[str]:
    """Let some ships, or all, fly without their unsupported systems."""
    context.match.require_gm(user)
    match = _begin_lobby_change(context)
    tags = None
    if typed and typed.strip().lower() != EVERYTHING:
        tags = [unit.tag for unit in _named(match, match.viewer(user), typed)] or None
    lines = fleets_of(match.game).allow(match.state, tags)
    _announce(context, user, "\n".join(["has ruled on unsupported systems.", *lines]))
    return lines


def change_loadout(context: ActionContext, user: int, name: str, text: str) -> list[str]:
    """Change a unit's load-out."""
    match = _begin_lobby_change(context)
    unit = unit_named(match, match.viewer(user), name)
    _require_own(match, user, unit)
    _claim(context, user, unit.side)
    lines = fleets_of(match.game).change_loadout(match.state, unit.tag, text)
    _unassign_removed_units(match)
    _announce(
        context, user, f"has changed the load-out of {_titles([unit])} in **{escape(unit.side)}**: {code(text, 200)}"
    )
    return lines


def describe(match: Match, viewer: Viewer, side: str | None) -> list[str]:
    sides = [match.side_named(side)] if side else match.status.sides
    return [line for each in sides for line in fleets_of(match.game).describe(match.known_to(viewer), each)]


def configure(context: ActionContext, user: int, name: str, value: str) -> Setting:
    """Set one of the game's options."""
    context.match.require_gm(user)
    match = _begin_lobby_change(context)
    return match.game.setup.configure(match.state, name, value)


def survivors(match: Match, user: int, typed: str | None) -> tuple[str, list[str]]:
    """A fleet file, and what to say of it. Anyone may have what they know of any side's."""
    if match.game.fleets is None:
        raise Refusal(f"{match.game.title} has no fleet files: its scenario sets the forces.")
    own = [match.side_named(typed)] if typed else [seat.side for seat in match.seats_of(user)]
    try:
        if len(own) != 1:
            raise Refusal(f"Say which `side`: {listed(map(escape, match.status.sides))}.")
        return match.game.fleets.export(match.known_to(match.viewer(user)), own[0])
    except Refusal as refusal:
        if match.info.phase != "lobby":
            raise
        raise Refusal(
            f"{refusal} For an earlier game's survivors, give its number in `/game list` as `game`."
        ) from None
