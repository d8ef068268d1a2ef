"""A player's lines: writing them, filling in the rest, and showing the draft."""
