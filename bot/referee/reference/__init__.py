"""Rules and odds, which need no game in play."""
