"""What the menus of each stage offer."""
