"""The strategic map of a campaign."""
