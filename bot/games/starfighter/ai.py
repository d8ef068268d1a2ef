"""The pilots, which choose orders: take shots, keep out of enemy lines, and stay on the board."""

from collections.abc import Iterator

from bot.core.game import Pilot, Question
from bot.core.orders import Doctrine, Order, Topic
from bot.games.starfighter.forecasts import Forecasts, forecasts_in
from bot.games.starfighter.intentions import PathRater
from bot.games.starfighter.orders.fire import Fire
from bot.games.starfighter.orders.intention import Intention
from bot.games.starfighter.orders.throttle import SetThrottle
from bot.games.starfighter.rules.movement import MOVEMENT_POINTS, movement_points, paths
from bot.games.starfighter.rules.shooting import expected_hits, targets
from bot.games.starfighter.state import Craft, Table, Throttle, View

FLYING = Topic(
    "flying",
    "How to fly",
    {"chase": "for the best shot", "tail": "to get behind an enemy", "evade": "to stay out of their sights"},
    stages=("throttle", "move"),
)
TARGET = Topic(
    "target",
    "Whom to go for",
    {"best": "a craft that is running for the edge, or else the easiest to hit", "nearest": "the nearest enemy"},
    stages=("throttle", "move", "fire"),
)
TOPICS = (FLYING, TARGET)


def _intention(table: Table, craft: Craft, doctrine: Doctrine) -> Intention:
    style = doctrine.on(FLYING, craft.tag)
    if craft.escape:
        return Intention(craft.tag, "run")
    enemies = table.enemies(craft.side)
    if style == "evade" or not craft.cannon_left or not enemies:
        return Intention(craft.tag, "evade")
    if doctrine.on(TARGET, craft.tag) != "nearest":
        enemies = [enemy for enemy in enemies if enemy.escape]
    quarry = min(enemies, key=lambda enemy: craft.at.range_to(enemy.at), default=None)
    return Intention(craft.tag, "tail" if style == "tail" else "chase", quarry.tag if quarry else None)


def _throttle(table: Table, craft: Craft, doctrine: Doctrine, forecasts: Forecasts) -> Throttle:
    """The one with the best move, supposing that the others keep theirs."""
    order, others = _intention(table, craft, doctrine), forecasts.nearest_to(craft)

    def best(throttle: Throttle) -> float:
        rater = PathRater(table, craft.model_copy(update={"throttle": throttle}), order.goal, others)
        scores = [rater.score(path) for path in paths(movement_points(craft, throttle))]
        # More moves to choose from are worth having, once the enemy has shown its hand.
        return max(scores) + 0.02 * len(scores)

    return max(MOVEMENT_POINTS, key=best)


def _target(table: Table, craft: Craft, doctrine: Doctrine, sighted: list[Craft]) -> Craft:
    """Whom to shoot. The craft that it was told to chase or tail comes before doctrine's choice."""
    nearest = sorted(sighted, key=lambda target: craft.at.range_to(target.at))
    if quarry := next((target for target in nearest if target.tag == table.quarries.get(craft.tag)), None):
        return quarry
    if doctrine.on(TARGET, craft.tag) == "nearest":
        return nearest[0]
    return max(nearest, key=lambda target: (bool(target.escape), expected_hits(craft, target)))


def _pilot(question: Question[View]) -> Iterator[Order]:
    table, doctrine = question.view.table, question.doctrine
    forecasts = forecasts_in(question.view)
    for craft in (table.craft[tag] for tag in question.units):
        if question.stage == "throttle":
            yield SetThrottle(craft.tag, _throttle(table, craft, doctrine, forecasts))
        elif question.stage == "fire":
            if sighted := targets(table, craft):
                yield Fire(craft.tag, (_target(table, craft, doctrine, sighted).tag,))
        else:
            intention = _intention(table, craft, doctrine)
            yield intention.as_move(table, forecasts) if table.stage == "move" else intention


PILOTS: dict[str, Pilot[View]] = {"doctrine": _pilot, "computer": _pilot}
