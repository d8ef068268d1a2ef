"""Fleets before a battle: reading players' files, picking ships, load-outs, and placing them on the table."""
