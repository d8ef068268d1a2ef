"""The subcommands of `airboss` that need no Discord."""
