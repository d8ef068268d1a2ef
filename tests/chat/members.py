"""People on the server who are not playing."""

import discord


def manager(server):
    return server.member(
        "manager", server.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    )
