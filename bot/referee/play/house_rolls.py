"""`/roll`: public dice for house rules, as checkable as the game's own."""

import re
from dataclasses import dataclass

from bot.core.dice import Identity, face
from bot.core.errors import Refusal
from bot.core.text import code, escape, shorten, tidy
from bot.referee.action_context import ActionContext, fresh_secret

MOST = 100  # dice in all, and sides
MOST_SETS = 20
LONGEST_REASON = 200
_ROLL = re.compile(
    r"""
    (?: (?P<sets>\d{1,4}) (?: \ ?[x×*\#]\ ? (?=\d*d\d) | \ (?=\d+\ ?d\ ?\d) ) )?
    (?P<dice>\d{1,4})? (?: \ ?d\ ?(?P<sides>\d{1,4}) )? (?: \ ?(?P<plus>[+-]\ ?\d{1,4}) )?
    (?: \ ?\#\ ?(?P<marked>.*) | [,:]?\ (?:-\ )?(?P<comment>[^\W\d].*) )?
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Other dice bots would work these out, so they must not pass for a comment.
_ARITHMETIC = re.compile(r"(?:d|x|k[hl]|d[hl]|plus|minus|keep|drop) ?\d|(?-i:k\d)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class HouseRoll:
    sets: int
    dice: int
    sides: int
    plus: int
    comment: str

    def __str__(self) -> str:
        sets = f"{self.sets} sets of " if self.sets > 1 else ""
        plus = f"{self.plus:+}" if self.plus else ""
        return f"{sets}{self.dice}d{self.sides}{plus}"


def read(typed: str) -> HouseRoll:
    """`2d6+1`, or `6 4d6` for six sets, and then any comment."""
    found = _ROLL.fullmatch(" ".join(tidy(typed).split()))
    if found and not _ARITHMETIC.match(found["comment"] or ""):
        sets, dice, sides = int(found["sets"] or 1), int(found["dice"] or 1), int(found["sides"] or 6)
        if 1 <= sets <= MOST_SETS and 1 <= sets * dice <= MOST and 2 <= sides <= MOST:
            plus = int((found["plus"] or "0").replace(" ", ""))
            return HouseRoll(sets, dice, sides, plus, found["marked"] or found["comment"] or "")
    raise Refusal(
        f"{code(typed, 40)} is not a roll. Write it as `2d6`, `d10+1`, `6 4d6` for six sets, or `2d6 # morale`, "
        f"with up to {MOST} dice and sides, and up to {MOST_SETS} sets."
    )


def roll(context: ActionContext | None, user: int, typed: str, reason: str | None) -> str:
    asked = read(typed)
    # A game that has just ended has published its secrets, so its dice are no longer used.
    in_play = context if context and context.match.info.phase == "playing" else None
    sets = [_throw(in_play, asked) for _ in range(asked.sets)]
    results = [f"`{faces}` **{sum(faces) + asked.plus}**" for faces in sets]
    gap = "\n" if asked.sets > 1 else " "
    text = gap.join([f"🎲 <@{user}> rolls {asked}{_purpose(reason or '', asked.comment)}:", *results])
    if in_play:
        in_play.log_text(text, "HouseRoll")
    return text


def _throw(context: ActionContext | None, asked: HouseRoll) -> list[int]:
    """In a game, each set takes the next number of a counter that a rewind does not turn back."""
    identity, secret = Identity(0, "", "house", ""), fresh_secret(0)
    if context:
        match = context.match
        match.info.house_rolls += 1
        identity = Identity(match.status.turn, "", "house", "", occurrence=match.info.house_rolls)
        secret = match.secrets[identity.turn]
    faces = [face(secret, identity, die, 0, asked.sides) for die in range(asked.dice)]
    if context:
        context.log_roll(identity, faces, sides=asked.sides)
    return faces


def _purpose(reason: str, comment: str) -> str:
    parts = (" ".join(reason.split()), shorten(comment.removeprefix("for "), LONGEST_REASON))
    words = ", ".join(part for part in parts if part)
    return f" for {escape(words)}" if words else ""
