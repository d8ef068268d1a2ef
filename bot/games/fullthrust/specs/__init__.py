"""The base classes of ship systems. Each attribute and hook has a default, so a system states only what differs."""
