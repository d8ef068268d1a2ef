from tests.games.dice_script import every_scripted_die_is_thrown  # noqa: F401
