"""The reply to a command, button or menu: what it holds, and getting it to the player."""
