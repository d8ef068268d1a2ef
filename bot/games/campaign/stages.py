"""The stages of a turn."""

from bot.core.orders import Stage


def _in_round(name: str, step: str, title: str, *, starts_stop: bool = False) -> Stage:
    """A step of a battle's round. One wait answers them all, for every round."""
    return Stage(
        name,
        step,
        title,
        "declare",
        "battle",
        starts_stop=starts_stop,
        as_shown=True,
        repeats=True,
        second_command="orders",
    )


STAGES = (
    Stage("income", "1", "economics", "orders", "orders"),
    Stage("production", "2", "production", "orders", "orders", starts_stop=True, at_every_pace=True, predictable=True),
    Stage("movement", "3", "movement", "orders", "orders", starts_stop=True, at_every_pace=True, predictable=True),
    _in_round("forces", "4A", "battle forces", starts_stop=True),
    _in_round("directed", "4B", "directed damage"),
    _in_round("losses", "4C", "losses"),
    _in_round("transfers", "4D", "fighter transfers"),
    _in_round("retreat", "4E", "retreat"),
    Stage("retrograde", "5", "retrograde", "orders", "retrograde", starts_stop=True),
)
BY_NAME = {stage.name: stage for stage in STAGES}
ROUND = tuple(stage.name for stage in STAGES if stage.repeats)
