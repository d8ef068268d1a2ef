"""What only a GM can do to a game."""
