"""A whole game as a file, and the checks on one that comes back."""
