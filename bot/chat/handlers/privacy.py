"""`/privacy`: what the bot keeps about a person, and forgetting it."""

from bot.chat.components import widgets
from bot.chat.components.custom_id import CustomId
from bot.chat.interaction import Interaction
from bot.chat.replies.reply import Reply
from bot.referee.retention import forgetting
from bot.referee.retention.removed_servers import DAYS_KEPT

NOTICE = (
    "### What I keep about you\n"
    "Your Discord id, with your seats, orders, fleets and rolls, and which commands you gave in a game and when. "
    "I cannot read your messages, and I keep no name or address. It is all used only to run games, and whoever hosts "
    f"me can read it. A game is kept until `/game delete`, or {DAYS_KEPT} days after I am removed from its server."
)
QUESTION = (
    "Forget you, on every server? This cannot be undone.\n"
    "- Your id is taken out of every game and log, and your `/notify` settings are deleted.\n"
    "- You leave your seats, and those channels are told. Your ships and orders stay, for whoever takes over.\n"
    "- Games that you run go on with no GM, until a channel manager runs `/gm takeover`. To prevent that, first use "
    "`/gm transfer` or `/game delete`.\n"
    "- Until it ends, a game in play keeps a four-digit checksum of your id, so that you cannot join the enemy.\n"
    "- Messages already posted in Discord stay there, as do backups that people have saved. Restoring one "
    "brings your id back, until you ask again."
)


async def show(interaction: Interaction) -> Reply:
    text = f"{NOTICE}\n\n{await forgetting.summary(interaction.client.referee, interaction.user.id)}"
    return widgets.question(text, "Forget me", CustomId("forget-ask", 0))


async def ask(_interaction: Interaction, _custom_id: CustomId) -> Reply:
    return widgets.question(QUESTION, "Yes, forget me", CustomId("forget", 0))


async def forget(interaction: Interaction, _custom_id: CustomId) -> Reply:
    client = interaction.client
    await forgetting.forget(client.referee, interaction.user.id, stand_in_gm=client.user.id if client.user else 0)
    for channel, user in list(client.undelivered):
        if user == interaction.user.id:
            del client.undelivered[channel, user]
    return Reply("You are forgotten. If you play again, I will keep your id again.")
