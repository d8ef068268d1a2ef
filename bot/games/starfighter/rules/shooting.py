"""Steps 4 and 5: shots, and then their damage."""

from functools import cache
from itertools import product, starmap
from typing import Literal, cast

from bot.core.dice import PIPS, Pool, Scores
from bot.core.hexes import FACINGS, Facing, Hex
from bot.games.starfighter.events import Damaged, Destroyed, Fired
from bot.games.starfighter.options import Options
from bot.games.starfighter.rules.context import TurnContext
from bot.games.starfighter.state import Craft, ShotMarker, Table, Throttle

RANGE = 6
TO_HIT = 4
THROTTLE_MODIFIERS: dict[Throttle, int] = {"low": 1, "high": 0, "ab": -1}  # SF-4
DAMAGE = ("1 hull", "1 hull", "engine", "cannon", "2 hull", "destroyed")  # SF-11


def hex_number(at: Hex) -> int:
    """The difference between two of these tells the range and bearing, wherever on the board they are."""
    return 1000 * at.column + at.height


@cache
def sights(arc: Literal["line", "cone"]) -> dict[Facing, set[int]]:
    """The row of hexes off the nose or, with the cone option, 30° to either side of it (SF-9).

    A move weighs thousands of shots, so the rule is a table: the differences in `hex_number` that each facing can hit.
    """
    origin, span, widest = Hex(0, 0), range(-RANGE, RANGE + 1), 30 if arc == "cone" else 0
    in_range = [at for at in starmap(Hex, product(span, span)) if 1 <= origin.range_to(at) <= RANGE]
    return {
        facing: {hex_number(at) - hex_number(origin) for at in in_range if origin.off_the_nose(facing, at) <= widest}
        for facing in FACINGS
    }


def in_sights(at: Hex, facing: Facing, target: Hex, options: Options) -> bool:
    return hex_number(target) - hex_number(at) in sights(options.arc)[facing]


def enemies_near(table: Table, side: str, at: Hex) -> list[Craft]:
    """A quick sift for shots to or from a hex: it leaves out only enemies that are out of range."""
    column, row = at
    return [
        each
        for each in table.enemies(side)
        if abs(each.at.column - column) <= RANGE and abs(each.at.row - row) <= RANGE
    ]


def targets(table: Table, craft: Craft) -> list[Craft]:
    enemies = enemies_near(table, craft.side, craft.at) if craft.cannon_left else []
    return [enemy for enemy in enemies if in_sights(craft.at, craft.facing, enemy.at, table.options)]


def modifiers(firer: Craft, target: Craft) -> dict[str, int]:
    """What adds to each die of a shot, by cause (SF-10)."""
    return {
        "own throttle": THROTTLE_MODIFIERS[firer.throttle or "high"],
        "its throttle": THROTTLE_MODIFIERS[target.throttle or "high"],
        "Star": firer.star,
        "its hull damage": target.hull_lost,
    }


def cannon_pool(cannon: int, modifiers: dict[str, int]) -> Pool:
    """The dice for a burst of cannon. A natural 1 or 6 is nothing special (SF-10)."""
    needed = TO_HIT - sum(modifiers.values())
    working = ", ".join(f"{amount:+} {why}" for why, amount in modifiers.items() if amount)
    scores = cast(Scores, tuple(int(face >= needed) for face in PIPS))
    return Pool(cannon, scores, why=f"needs {max(1, needed)}+" + (f" ({working})" if working else ""))


def shot_pool(firer: Craft, target: Craft) -> Pool:
    return cannon_pool(firer.cannon_left, modifiers(firer, target))


def expected_hits(firer: Craft, target: Craft) -> float:
    return _mean_hits(firer.cannon_left, sum(modifiers(firer, target).values()))


@cache
def _mean_hits(cannon: int, bonus: int) -> float:
    return cannon_pool(cannon, {"in all": bonus}).mean


def shoot(turn: TurnContext) -> None:
    """Roll every shot, and then their damage, so that a doomed craft still fires (SF-13)."""
    table, hits = turn.table, []
    table.quarries = {}
    for firer_tag, target_tag in turn.targets.items():
        firer, target = table.craft[firer_tag], table.craft[target_tag]
        roll = turn.roll(shot_pool(firer, target), "fire", firer.tag)
        turn.tell(Fired(firer.tag, target.tag, firer.at.range_to(target.at), roll))
        table.shots.append(ShotMarker(firer=firer.tag, target=target.tag, hit=bool(roll.score)))
        if roll.score:
            hits.append((firer, target, roll.score))
    turn.step = "5"
    kills = []
    for firer, target, number in hits:
        roll = turn.roll(Pool(number), "damage", firer.tag)
        effects = tuple(_damage(target, DAMAGE[face - 1]) for face in roll.faces)
        turn.tell(Damaged(firer.tag, target.tag, roll, effects))
        if target.status == "flying" and target.hull_lost >= target.hull:
            target.status = "destroyed"
            firer.kills += 1
            kills.append(Destroyed(target.tag, firer.tag))
    for kill in kills:  # told last, so that no damage is reported after the craft has gone
        turn.tell(kill)


def _damage(craft: Craft, effect: str) -> str:
    """Apply one damage die, and return its effect. A hit on a dead system is wasted (SF-11)."""
    if (effect == "engine" and craft.stopped) or (effect == "cannon" and not craft.cannon_left):
        return "wasted"
    if effect == "engine":
        craft.engine_lost += 1
    elif effect == "cannon":
        craft.cannon_lost += 1
    else:
        craft.hull_lost = min(craft.hull, craft.hull_lost + {"1 hull": 1, "2 hull": 2}.get(effect, craft.hull))
    return effect
