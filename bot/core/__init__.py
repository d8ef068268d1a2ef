"""What every game and every layer shares: the game protocol, dice, pictures and errors."""
