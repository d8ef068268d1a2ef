"""The public posts in a game's channel: sending them from the outbox, and retrying."""
