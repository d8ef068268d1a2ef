"""Steps 4 and 5: shots, and then their damage."""

from typing import cast

from bot.core.dice import PIPS, Pool, Scores
from bot.core.hexes import Facing, Hex
from bot.core.steps import StepContext
from bot.games.starfighter.events import Damaged, Destroyed, Fired
from bot.games.starfighter.options import Options
from bot.games.starfighter.orders import Fire
from bot.games.starfighter.state import Craft, ShotMarker, Table, Throttle

RANGE = 6
TO_HIT = 4
THROTTLE_MODIFIERS: dict[Throttle, int] = {"low": 1, "high": 0, "ab": -1}  # SF-4
DAMAGE = ("1 hull", "1 hull", "engine", "cannon", "2 hull", "destroyed")  # SF-11


def in_sights(at: Hex, facing: Facing, target: Hex, options: Options) -> bool:
    """The row of hexes off the nose or, with the cone option, 30° to either side of it (SF-9)."""
    return 1 <= at.range_to(target) <= RANGE and at.off_the_nose(facing, target) <= (30 if options.arc == "cone" else 0)


def targets(table: Table, craft: Craft) -> list[Craft]:
    enemies = table.enemies(craft.side) if craft.guns else []
    return [enemy for enemy in enemies if in_sights(craft.at, craft.facing, enemy.at, table.options)]


def modifiers(firer: Craft, target: Craft) -> dict[str, int]:
    """SF-10."""
    return {
        "own throttle": THROTTLE_MODIFIERS[firer.throttle or "high"],
        "its throttle": THROTTLE_MODIFIERS[target.throttle or "high"],
        "Star": firer.star,
        "its hull damage": target.hull_lost,
    }


def cannon_pool(cannon: int, modifiers: dict[str, int]) -> Pool:
    """A natural 1 or 6 is nothing special (SF-10)."""
    needed = TO_HIT - sum(modifiers.values())
    working = ", ".join(f"{amount:+} {why}" for why, amount in modifiers.items() if amount)
    scores = cast(Scores, tuple(int(face >= needed) for face in PIPS))
    return Pool(cannon, scores, why=f"needs {max(1, needed)}+" + (f" ({working})" if working else ""))


def shot_pool(firer: Craft, target: Craft) -> Pool:
    return cannon_pool(firer.guns, modifiers(firer, target))


def shoot(play: StepContext[Table]) -> None:
    """Every shot is rolled before any damage, so a doomed craft still fires (SF-13)."""
    table, hits = play.table, []
    table.quarries = {}
    for order in play.given(Fire):
        firer, target = table.craft[order.unit], table.craft[order.targets[0]]
        roll = play.roll(shot_pool(firer, target), "fire", firer.tag)
        play.tell(Fired(firer.tag, target.tag, firer.at.range_to(target.at), roll))
        table.shots.append(ShotMarker(firer=firer.tag, target=target.tag, hit=bool(roll.score)))
        hits += [(firer, target, roll.score)] if roll.score else []
    play.step = "5"
    kills = []
    for firer, target, number in hits:
        roll = play.roll(Pool(number), "damage", firer.tag)
        effects = tuple(_damage(target, DAMAGE[face - 1]) for face in roll.faces)
        play.tell(Damaged(firer.tag, target.tag, roll, effects))
        if target.status == "flying" and target.hull_lost >= target.hull:
            target.status = "destroyed"
            firer.kills += 1
            kills.append(Destroyed(target.tag, firer.tag))
    for kill in kills:  # told last, so that no damage is reported after the craft has gone
        play.tell(kill)


def _damage(craft: Craft, effect: str) -> str:
    """A hit on a dead system does nothing (SF-11)."""
    if (effect == "engine" and craft.stopped) or (effect == "cannon" and not craft.guns):
        return "wasted"
    if effect == "engine":
        craft.engine_lost += 1
    elif effect == "cannon":
        craft.cannon_lost += 1
    else:
        craft.hull_lost = min(craft.hull, craft.hull_lost + {"1 hull": 1, "2 hull": 2}.get(effect, craft.hull))
    return effect
