"""A game's public record: its export, the check of its dice, and its report."""
