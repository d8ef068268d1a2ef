"""A unit's sheet."""
