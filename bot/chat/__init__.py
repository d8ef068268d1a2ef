"""All that touches discord.py. A handler reads its input, asks the referee and shows the answer.

- `commands/`: the slash commands and their autocomplete.
- `components/` builds buttons and menus, and `handlers/` has what they do. Start at `handlers/routes.py`.
- `replies/`: getting a handler's reply to the player.
- `posts/`: the public posts in a game's channel.
- `client.py` joins these to Discord's events, and `serving.py` starts and stops it.
"""
