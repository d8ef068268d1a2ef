"""Numbered SQL files, applied in order by bot.storage.database."""
