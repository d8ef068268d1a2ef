"""What every game needs: seats, drafts, plans, pace, deadlines, dice secrets and rewind. It names no game."""
