"""What may be ordered at each stage, why not, and what it would do."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.core.errors import Illegal
from bot.core.orders import Choice, Order
from bot.core.text import code, count, listed
from bot.core.words import called
from bot.games.starfighter.intentions import as_move
from bot.games.starfighter.orders import Fire, Hold, HoldFire, Intention, Move, SetThrottle
from bot.games.starfighter.rules.movement import (
    COSTS,
    MOVEMENT_POINTS,
    cornered,
    movement_points,
    paths,
    picks_throttle,
    plot,
)
from bot.games.starfighter.rules.sequence import within_reach
from bot.games.starfighter.rules.shooting import RANGE, THROTTLE_MODIFIERS, in_sights, shot_pool, targets
from bot.games.starfighter.stages import BY_NAME
from bot.games.starfighter.state import Craft, Table

_WHERE = {"waiting": "has not arrived yet", "destroyed": "has been destroyed"}


def on_board(table: Table, tag: str) -> Craft:
    craft = table.craft[tag]
    if craft.status != "flying":
        raise Illegal(f"{called(craft)} {_WHERE.get(craft.status, 'has left the board')}.")
    return craft


def add_order(table: Table, stage: str, draft: Sequence[Order], order: Order) -> list[Order]:
    if stage not in order.stages:
        raise Illegal(f"{code(str(order))} is not an order for {BY_NAME[stage].title}.")
    craft = on_board(table, order.unit)
    check = {"throttle": _throttle, "move": _move, "fire": _fire}[stage]
    return [*(line for line in draft if line.unit != craft.tag), check(table, craft, order)]


def _throttle(table: Table, craft: Craft, order: Order) -> Order:
    if not picks_throttle(table, craft):
        why = "its engines are dead" if craft.stopped else "in solo play every craft but a Star rolls for it"
        raise Illegal(f"{called(craft)} has no throttle to set: {why}.")
    return SetThrottle(craft.tag, craft.throttle or "high") if isinstance(order, Hold) else order


def _move(table: Table, craft: Craft, order: Order) -> Order:
    if craft.tag not in table.to_move:
        raise Illegal(f"{called(craft)} {'is adrift' if craft.stopped else 'has already moved this turn'}.")
    points = movement_points(craft)
    if isinstance(order, Intention):
        if order.aim == "run" and not craft.escape:
            raise Illegal(f"{called(craft)} has no edge to run for. `{craft.tag} evade` keeps out of trouble.")
        if order.target:
            on_board(table, order.target)
        return order
    move = order if isinstance(order, Move) else Move(craft.tag, paths(points)[0])
    cannot, cost = f"{called(craft)} can't fly `{' '.join(move.path)}`", sum(COSTS[step] for step in move.path)
    if any(step != "F" and before != "F" for before, step in pairwise(("", *move.path))):
        raise Illegal(f"{cannot}: each turn needs a step forward before it. A turn of 120° is `LL` or `RR`.")
    if cost != points:
        sum_ = " + ".join(str(COSTS[step]) for step in move.path)
        raise Illegal(f"{cannot}: that costs {cost} MP ({sum_}), and it must spend all of its {points}.")
    leaves = plot(table, craft, move.path).leaves_by not in (None, craft.escape)
    if leaves and not move.withdraw:
        raise Illegal(f"That takes {called(craft)} off the board, for good. To do it, write `{move} withdraw`.")
    return Move(craft.tag, move.path, withdraw=leaves)


def _fire(table: Table, craft: Craft, order: Order) -> Order:
    if not isinstance(order, Fire):
        return HoldFire(craft.tag)
    if table.stage != "fire":
        # Until everything has moved, any of them may yet come into its sights.
        possible = [enemy.tag for enemy in table.enemies(craft.side) if craft.guns]
        if any(tag in possible for tag in order.targets):
            return order
    sighted = [target.tag for target in targets(table, craft)]
    if tag := next((tag for tag in order.targets if tag in sighted), None):
        return Fire(craft.tag, (tag,))
    target = on_board(table, order.targets[0])
    length = craft.at.range_to(target.at)
    why = (
        "it is not directly ahead"
        if 1 <= length <= RANGE
        else f"it is {length} hexes away, and cannon reach 1 to {RANGE}"
    )
    raise Illegal(
        f"{called(craft)} can't fire at {called(target)}: {why if craft.guns else 'it has no cannon left'}. "
        f"In its sights: {listed(sighted) or 'nothing'}."
    )


def choices(table: Table, stage: str, craft: Craft) -> Iterator[Choice]:
    tag = craft.tag
    if stage == "throttle":
        yield from (Choice(SetThrottle(tag, throttle), "Throttle") for throttle in MOVEMENT_POINTS)
    elif stage == "fire":
        enemies = targets(table, craft) if table.stage == stage else within_reach(table, craft)
        yield from (Choice(Fire(tag, (enemy.tag,)), "Fire") for enemy in enemies)
        yield Choice(HoldFire(tag), "Fire")
    else:
        for path in paths(movement_points(craft)):
            yield Choice(Move(tag, path, plot(table, craft, path).leaves_by not in (None, craft.escape)), "Move")
        for enemy in sorted(table.enemies(craft.side), key=lambda enemy: craft.at.range_to(enemy.at)):
            yield from (
                Choice(Intention(tag, "chase", enemy.tag), "Intention"),
                Choice(Intention(tag, "tail", enemy.tag), "Intention"),
            )
        yield from (Choice(Intention(tag, "evade"), "Intention"), Choice(Intention(tag, "run"), "Intention"))


def describe_order(table: Table, order: Order) -> str:
    craft = table.craft[order.unit]
    match order:
        case SetThrottle(throttle=throttle):
            return f"{movement_points(craft, throttle)} MP, {THROTTLE_MODIFIERS[throttle]:+} to hit and to be hit"
        case Intention():
            move = as_move(table, order)
            return f"now {' '.join(move.path)}, {_outcome(table, craft, move)}"
        case Move():
            return _outcome(table, craft, order)
        case Fire() if table.stage != "fire":
            return _planned_shot(table, craft, order)
        case Fire(targets=(tag, *_)):
            pool = shot_pool(craft, table.craft[tag])
            return f"{count(pool.dice, 'die', 'dice')}, ≈{pool.mean:.1f} hits, {pool.why}"
    return ""


def _planned_shot(table: Table, craft: Craft, order: Fire) -> str:
    hits = shot_pool(craft, table.craft[order.targets[0]]).mean
    return f"≈{hits:.1f} hits, if {order.targets[0]} ends in its sights"


def _outcome(table: Table, craft: Craft, move: Move) -> str:
    """Where a move ends, whom the craft could shoot from there, and who could shoot it."""
    flight = plot(table, craft, move.path)
    if flight.leaves_by:
        return "escapes, and wins" if flight.leaves_by == craft.escape else "LEAVES THE BOARD"
    end = f"to {flight.end} facing {flight.facing}"
    if cornered(table, craft, flight.end, flight.facing):
        return f"{end}, and MUST LEAVE THE BOARD next turn"
    enemies, options = table.enemies(craft.side), table.options
    sighted = [each for each in enemies if craft.guns and in_sights(flight.end, flight.facing, each.at, options)]
    sighted = [each for each in sighted if each.tag == move.quarry] or sighted
    threats = [each.tag for each in enemies if each.guns and in_sights(each.at, each.facing, flight.end, options)]
    unmoved = [each.tag for each in enemies if each.tag in table.to_move and (each in sighted or each.tag in threats)]
    notes = [end]
    if sighted:
        shots = [f"{each.tag} ({_expected_hits(craft, each)})" for each in sighted]
        notes.append(f"may shoot {'one of ' if len(shots) > 1 else ''}{listed(shots, 3)}")
    if threats:
        notes.append(f"{listed(threats, 3)} may shoot {'back' if sighted else 'it'}")
    if unmoved:
        notes.append(f"{listed(unmoved, 3)} yet to move")
    return "; ".join(notes)


def _expected_hits(craft: Craft, target: Craft) -> str:
    hits = round(shot_pool(craft, target).mean, 1)
    return "≈1 hit" if hits == 1 else f"≈{hits:g} hits"
