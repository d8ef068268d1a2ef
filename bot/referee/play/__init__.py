"""Running the turn: who is asked, what players hand in, and what is followed."""
