"""A game's maps, one after another."""
