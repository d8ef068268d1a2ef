"""The animated replay of a game, made from its maps."""
