"""Worker processes, which do whatever would keep the bot from answering other games."""
