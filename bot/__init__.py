"""Airboss: a Discord bot that referees starship wargames by post."""
