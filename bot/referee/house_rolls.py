"""`/roll`: public dice for house rules, as checkable as the game's own."""

import re

from bot.core.dice import Identity, face
from bot.core.errors import Refusal
from bot.core.text import code, escape, lowered
from bot.referee.sitting import Sitting, fresh_secret

MOST = 100  # dice, and sides
_DICE = re.compile(r"(?P<dice>\d{0,4})(?:d(?P<sides>\d{1,4}))?(?P<plus>[+-]\d{1,4})?")


def roll(sitting: Sitting | None, user: int, typed: str, reason: str | None) -> str:
    """In a game, each roll takes the next number of a counter that a rewind does not turn back."""
    found = _DICE.fullmatch(lowered(typed, ""))
    dice, sides, plus = (
        (int(found["dice"] or 1), int(found["sides"] or 6), int(found["plus"] or 0)) if found else (0, 0, 0)
    )
    if not (1 <= dice <= MOST and 2 <= sides <= MOST):
        raise Refusal(
            f"{code(typed, 40)} is not a roll. Write it as `2d6` or `d10+1`, with up to {MOST} dice and sides."
        )
    identity, secret = Identity(0, "", "house", ""), fresh_secret(0)
    if sitting:
        match = sitting.match
        match.desk.house_rolls += 1
        identity = Identity(match.standing.turn, "", "house", "", occurrence=match.desk.house_rolls)
        secret = match.secrets[identity.turn]
    faces = [face(secret, identity, die, 0, sides) for die in range(dice)]
    why = f" for {escape(' '.join(reason.split()))}" if reason else ""
    text = f"🎲 <@{user}> rolls {dice}d{sides}{f'{plus:+}' if plus else ''}{why}: `{faces}` **{sum(faces) + plus}**"
    if sitting:
        sitting.log_roll(identity, faces, sides=sides)
        sitting.note(text, "HouseRoll")
    return text
