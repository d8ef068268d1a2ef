"""Which dice a rewind changes."""

from collections.abc import Collection

from bot.core.text import listed
from bot.referee.match import Match
from bot.referee.match_info import TurnState


def seen_later_turns(match: Match, turn: int, rolled: Collection[str]) -> list[int]:
    """The turns after this one whose secret, though not yet posted, has given dice. `rolled` has the rolls' hashes."""
    return sorted(later for later in match.secrets if later > turn and match.dice_hash(later) in rolled)


def draws_new_dice(match: Match, then: TurnState, turn: int, rolled: Collection[str]) -> bool:
    """Whether going back to a wait gives other dice in place of some that were posted or rolled."""
    was_replaced = then.dice_hash in rolled and then.dice_hash != match.dice_hash(turn)
    return turn not in match.secrets or was_replaced or bool(seen_later_turns(match, turn, rolled))


def explain(match: Match, then: TurnState, turn: int, rolled: Collection[str], tense: str) -> str:
    """Tell players whether a rewind gives the same dice or new ones. Call it before the secrets have changed."""
    why = "has been posted"
    if match.info.restored_at_wait:
        why += " or was left behind by the backup"
    if match.dice_hash(turn) == then.dice_hash:
        text = "The same rolls will give the same dice again, though a shot may be aimed elsewhere."
    elif turn in match.secrets:
        text = f"The dice secret that was used then {why}, and a new one has been drawn."
    else:
        text = f"That turn's dice secret {why}, so a new one {tense} drawn."
    if seen := seen_later_turns(match, turn, rolled):
        text += f" The dice of {listed(f'turn {each}' for each in seen)} have been seen, and will not come again."
    return text
