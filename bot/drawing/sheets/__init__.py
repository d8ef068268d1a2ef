"""A unit's damage sheet: its rows of boxes, and a card for each system."""
