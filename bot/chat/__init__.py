"""All that touches discord.py. A handler reads its input, asks the referee and shows the answer."""
