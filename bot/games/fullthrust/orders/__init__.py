"""Full Thrust's orders."""
