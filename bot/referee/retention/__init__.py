"""What is kept and for how long: deleted channels and games, servers that remove the bot, and forgetting a person."""
