"""Where the game stands, in public: the pinned board and `/status`."""

from bot.core.text import escape, listed, shorten
from bot.core.viewers import PUBLIC
from bot.referee.match import Match
from bot.referee.match_info import RESUME, Seat
from bot.referee.posts.post import MESSAGE_LIMIT, Control, Post


def when(moment: float) -> str:
    """A timestamp, which Discord shows in each reader's own time."""
    return f"<t:{moment:.0f}:R> (<t:{moment:.0f}:f>)"


def duration(hours: float) -> str:
    """A clock's length, in minutes if it is under an hour."""
    number, unit = (round(hours * 60, 1), "minute") if hours < 1 else (hours, "hour")
    return f"1 {unit}" if number == 1 else f"{number:g} {unit}s"


def position(match: Match) -> str:
    status = match.status
    mover = f" ({escape(status.mover)})" if status.mover else ""
    in_round = f", round {status.round}" if status.round else ""
    return f"Turn {status.turn} of {status.last_turn}{mover}, step {status.stage.step}: {status.stage.title}{in_round}"


def waiting_for(match: Match) -> list[str]:
    return list(dict.fromkeys(seat.side for seat in match.awaited))


def nobody_asked(match: Match) -> str:
    """Who moves the game on when no player is awaited."""
    return "the computer" if match.waits_for_computer else "the GM"


def whereabouts(match: Match) -> str:
    return f"{position(match)}. Waiting for {listed(map(escape, waiting_for(match))) or nobody_asked(match)}."


def clock(match: Match) -> str:
    if match.deadline:
        return f"Due {when(match.deadline)}."
    if match.waits_for_computer and not match.info.held_for:
        return "`/gm pause` stops it." if match.info.paused is None else "It is paused, until `/gm resume`."
    if match.info.paused is not None:
        return "The clock is paused."
    if match.info.held_for and all(proposal.action != RESUME for proposal in match.info.proposals):
        return "The restore was refused. `/gm end` closes this copy."
    if match.info.held_for:
        return "The clock starts once an opponent of the GM agrees to the restore."
    if match.info.hours and match.info.phase == "playing":
        return "The clock starts once I can post here."
    return "No deadline."


def result(match: Match) -> str:
    status = match.status
    if not status.over:
        return "The game was ended with no winner."
    return f"**{escape(status.winner)}** won on turn {status.turn}." if status.winner else "The game was a draw."


def headline(match: Match) -> str:
    """A game's name and where it stands, for a list of games."""
    if match.info.phase == "lobby":
        state = "Not yet started."
    elif match.info.phase == "playing":
        state = position(match)
    else:
        state = result(match)
    return f"**{escape(match.status.name)}** · {state}"


def _mark(match: Match, seat: Seat) -> str:
    if seat in match.awaited:
        return "⏳"
    return "✅" if seat.id in match.wait.asked else "▫️"


def _seat_line(match: Match, seat: Seat) -> str:
    facts = [] if seat.computer or not seat.user else [match.pace_of(seat)]
    facts_text = listed([*facts, *(seat.units if len(match.team(seat.side)) > 1 else [])], 6)
    return f"{_mark(match, seat)} **{escape(seat.side)}**: {seat.holder}" + (f" ({facts_text})" if facts_text else "")


def board(match: Match) -> Post:
    return _board(match, match.game.display.summary(match.public_view()))


def differs(before: Match, after: Match) -> bool:
    """Whether an action that left the game's state alone has changed the board. Its summary cannot have changed."""
    return _board(before, []) != _board(after, [])


def _board(match: Match, summary: list[str]) -> Post:
    info, status = match.info, match.status
    controls: list[Control] = []
    if info.phase == "lobby":
        hours = f"{duration(info.hours)} a wait" if info.hours else "no deadlines"
        state = [escape(info.about)] if info.about else []
        state += [f"{status.last_turn} turns, {info.pace} pace, {hours}. Join a side; then the GM starts."]
        state += match.game.fleets.briefing(match.known_to(PUBLIC)) if match.game.fleets else []
        controls = [Control(action="join", label=f"Join {side}", argument=n) for n, side in enumerate(status.sides)]
        controls.append(Control(action="start", label="Start"))
    elif info.phase == "playing":
        state = [
            f"**{position(match)}**",
            f"Waiting for {listed(map(escape, waiting_for(match))) or nobody_asked(match)}. {clock(match)}",
        ]
        controls = [Control(action="turn", label="Take my turn")]
    else:
        state = [f"The game is over. {result(match)}"]
    dice = match.dice_hash(status.turn)
    lines = [
        f"## {escape(status.name)}",
        *state,
        *(_seat_line(match, seat) for side in status.sides for seat in match.team(side)),
        *summary,
        f"-# {match.game.title}. GM <@{info.gm}>." + (f" Dice hash `{dice}`" if dice else ""),
    ]
    return Post(text=shorten("\n".join(lines), MESSAGE_LIMIT), controls=controls)
