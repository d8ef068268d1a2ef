"""The stages of a turn, at which players decide something."""

from bot.core.orders import Stage

STAGES = (
    Stage("initiative", "1", "initiative", "orders", "throttle"),
    Stage("throttle", "2", "throttles", "orders", "throttle", starts_stop=True, at_every_pace=True),
    Stage("move", "3", "moves", "orders", "throttle", each_time=True),
    Stage("fire", "4", "shots", "activate", "throttle", condition="if it has a shot", second_command="orders"),
)
BY_NAME = {stage.name: stage for stage in STAGES}
