"""Starfighter's orders. Each is one module here, built on `base.py`, and one line in `registry.py`."""
