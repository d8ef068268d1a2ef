"""Who plays which side, before the start and after it."""
