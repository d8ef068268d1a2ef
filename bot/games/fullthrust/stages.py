"""The stages at which players are asked, and the three stops that cover them at standard pace."""

from bot.core.orders import Stage

BREAKS = ("ship lost", "group lost", "system lost")
STAGES = (
    Stage("deploy", "0", "deployment", "orders", "deployment", starts_stop=True, at_every_pace=True),
    Stage("orders", "1A", "movement orders", "orders", "orders", starts_stop=True, at_every_pace=True),
    Stage("missions", "2C", "fighter missions", "orders", "missions", starts_stop=True, secret=True),
    Stage("parting", "2C", "parting shots", "declare", "missions", condition="if a foe breaks away"),
    Stage("attacks", "3A", "fighter attacks", "declare", "missions", starts_stop=True, as_shown=True),
    Stage("intercepts", "3A", "interceptions", "declare", "defence", starts_stop=True, secret=True),
    Stage("responses", "3A", "fight or continue", "declare", "missions", condition="if intercepted"),
    Stage("retaliation", "3A", "driven-off fighters", "declare", "missions", condition="if driven off"),
    Stage("furballs", "3A", "furball targets", "declare", "missions", condition="if in a furball"),
    Stage("defence", "3B", "point defence", "declare", "defence", starts_stop=True, as_shown=True),
    Stage(
        "activation",
        "4A",
        "activations",
        "activate",
        "defence",
        starts_stop=True,
        as_shown=True,
        alternating=True,
        breaks=BREAKS,
    ),
    Stage("repairs", "5A", "repairs", "orders", "orders"),
)
BY_NAME = {stage.name: stage for stage in STAGES}
PLACE = {stage.name: place for place, stage in enumerate(STAGES)}
