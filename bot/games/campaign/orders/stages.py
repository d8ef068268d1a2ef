"""The stages of a turn."""

from bot.core.orders import Stage

STAGES = (
    Stage("income", "1", "economics", "orders", "orders"),
    Stage("production", "2", "production", "orders", "orders", opens=True, at_every_pace=True, foreseen=True),
    Stage("movement", "3", "movement", "orders", "orders", opens=True, at_every_pace=True, foreseen=True),
    Stage("forces", "4A", "battle forces", "declare", "battle", opens=True, also="orders"),
    Stage("directed", "4B", "directed damage", "declare", "battle", also="orders"),
    Stage("losses", "4C", "losses", "declare", "battle", also="orders"),
    Stage("transfers", "4D", "fighter transfers", "declare", "battle", also="orders"),
    Stage("retreat", "4E", "retreat", "declare", "battle", also="orders"),
    Stage("retrograde", "5", "retrograde", "orders", "retrograde", opens=True),
)
BY_NAME = {stage.name: stage for stage in STAGES}
ROUND = tuple(stage.name for stage in STAGES if stage.stop == "battle")
