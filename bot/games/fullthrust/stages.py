"""The stages at which players are asked, and the three stops that cover them at standard pace."""

from bot.core.orders import Stage

BREAKS = ("ship lost", "group lost", "system lost")
STAGES = (
    Stage("orders", "1A", "movement orders", "orders", "orders", "P1+2", opens=True),
    Stage("missions", "2C", "fighter missions", "orders", "missions", "close <target>", opens=True, secret=True),
    Stage("parting", "2C", "parting shots", "declare", "missions", "attack <leaver>"),
    Stage("attacks", "3A", "fighter attacks", "declare", "missions", "attack <target>", opens=True),
    Stage("intercepts", "3A", "interceptions", "declare", "defence", "intercept pursue", opens=True, secret=True),
    Stage("responses", "3A", "fight or continue", "declare", "missions", "continue"),
    Stage("retaliation", "3A", "driven-off fighters", "declare", "missions", "fight"),
    Stage("furballs", "3A", "furball targets", "declare", "missions", "dogfight <group>"),
    Stage("defence", "3B", "point defence", "declare", "defence", "pd <target>", opens=True),
    Stage(
        "activation",
        "4A",
        "activations",
        "activate",
        "defence",
        "fire <target>",
        opens=True,
        singly=True,
        breaks=BREAKS,
    ),
    Stage("repairs", "5A", "repairs", "orders", "orders", "repair <system>"),
)
BY_NAME = {stage.name: stage for stage in STAGES}
PLACE = {stage.name: place for place, stage in enumerate(STAGES)}
