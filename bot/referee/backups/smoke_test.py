"""Trying out a game that came from a file. Its types can be right and its parts still not fit together."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bot.core import headless
from bot.core.dice import dice_from
from bot.core.errors import BadFile, Refusal
from bot.referee import fleets
from bot.referee.action_context import ActionContext
from bot.referee.backups.validate import check_position, check_replay
from bot.referee.drafting.panel import panel, preview
from bot.referee.drafting.stage_drafts import stage_drafts
from bot.referee.match import Match
from bot.referee.play import flow
from bot.referee.posts import board
from bot.referee.records.export import export
from bot.referee.records.luck import luck
from bot.referee.workers.match_work import require_worker
from bot.storage.history import Past
lazy from bot.drawing import draw

BIG_BATTLE, MANY_CARDS = 60, 2000  # units, and their systems: beyond either, a longer trial would take minutes
MOST_BOXES = 5000  # on one unit's sheet


@contextmanager
def _refusing_crashes(what: str) -> Iterator[None]:
    """Turn a crash into a refusal. Its note says where the crash was, for the host's log."""
    try:
        yield
    except BadFile, MemoryError:
        raise
    except Exception as error:
        refusal = BadFile(f"The backup can't be used: {what} does not fit together. Has the file been edited?")
        refusal.add_note("".join([*traceback.format_tb(error.__traceback__), type(error).__name__]))
        raise refusal from None


def try_position(match: Match) -> None:
    """Show a copy to everybody, and have the computer and then doctrine play it on. It may never return."""
    require_worker()
    with _refusing_crashes("its position"):
        check_position(match)
        cards = _show(_copy(match).match)
        if len(match.game.display.units(match.full_view())) > BIG_BATTLE or cards > MANY_CARDS:
            _play_by_doctrine(_copy(match), more_turns=0)
            return
        _play_by_computer(_copy(match))
        _play_by_doctrine(later := _copy(match), more_turns=1)
        _offer_menus(_copy(match).match)
        _offer_menus(later.match)


def _copy(match: Match) -> ActionContext:
    context = ActionContext.on(match, 0)
    context.draw_secret = lambda turn: f"{turn:032x}"  # so that one file always gets the same verdict
    context.begin_state_change()
    return context


def _can_play(match: Match) -> bool:
    """Start a game that is still in its lobby, unless its fleets have not all come."""
    if match.info.phase == "lobby":
        with suppress(Refusal):
            if match.game.fleets:
                match.game.fleets.close(match.state)
            match.info.phase = "playing"
    return match.info.phase == "playing"


def _play_by_computer(context: ActionContext) -> None:
    """The rules alone, to the end of the next turn."""
    match = context.match
    if _can_play(match):
        headless.play(match.game, match.state, {}, dice_from(context.draw_secret), match.status.turn + 1)
        match.game.display.map(match.public_view())


def _play_by_doctrine(context: ActionContext, more_turns: int) -> None:
    """Under the referee, so that the file's drafts and doctrine are followed, and its events are put into words."""
    match = context.match
    context.pilots = dict.fromkeys(match.status.sides, match.game.pilots["doctrine"])
    for seat in match.info.seats:
        seat.user, seat.computer = None, True
    if _can_play(match):
        context.commit_to_dice()
        flow.play_through(context, match.status.turn + more_turns)
        match.game.display.map(match.public_view())


def _offer_menus(match: Match) -> None:
    """Check every menu entry, since people give orders that no pilot would."""
    if match.info.phase != "playing":
        return
    for seat in match.info.seats:
        for stage_draft in stage_drafts(match, seat, match.stages_left):
            for unit in stage_draft.units:
                for order, menu in stage_draft.choices(unit):
                    if menu:
                        stage_draft.legal_line(order)


def check_earlier_wait(match: Match) -> None:
    """Check a wait quickly, since there may be hundreds. It is tried in full if the GM goes back to it."""
    with _refusing_crashes("an earlier wait"):
        check_position(match)


def try_record(match: Match, past: Past) -> None:
    with _refusing_crashes("its log"):
        record = export(match, past)
        luck(record)
        match.game.display.results(match.public_view(), record["events"])
        check_replay(match, past)


def _show(match: Match) -> int:
    """Draw and describe all that people can ask for. Returns how many cards the sheets have."""
    game, cards = match.game, 0
    board.board(match)
    draw(game.display.map(match.public_view()))
    for unit in game.display.units(match.full_view()):
        _, sheet = game.display.describe(match.view({unit.side}), unit.tag)
        if sheet and len(sheet.cards) + sum(abs(row.boxes) for row in sheet.rows) > MOST_BOXES:
            raise BadFile(f"The backup can't be used: **{unit.tag}** is bigger than any design.")
        cards += len(sheet.cards) if sheet else 0
    if game.fleets and match.info.phase == "lobby":
        fleets.describe(match, set(match.status.sides), None)
    for user in {seat.user for seat in match.info.seats if seat.user}:
        if panel(match, user).has_draft:
            preview(match, user)
    return cards
