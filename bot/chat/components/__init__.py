"""Building buttons and menus. What they do when they are used is in `handlers/`."""
