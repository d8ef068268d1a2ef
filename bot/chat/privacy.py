"""`/privacy`: what the bot keeps about a person, and forgetting it."""

from bot.chat import components
from bot.chat.base import Call
from bot.chat.components import Address
from bot.chat.replies import Reply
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
    "- Messages already posted in Discord stay there, as do backups that people have saved."
)


async def show(call: Call) -> Reply:
    text = f"{NOTICE}\n\n{await forgetting.summary(call.client.referee, call.user.id)}"
    return components.question(text, "Forget me", Address("forget-ask", 0))


async def ask(_call: Call, _at: Address) -> Reply:
    return components.question(QUESTION, "Yes, forget me", Address("forget", 0))


async def forget(call: Call, _at: Address) -> Reply:
    client = call.client
    await forgetting.forget(client.referee, call.user.id, caretaker=client.user.id if client.user else 0)
    for channel, user in list(client.unheard):
        if user == call.user.id:
            del client.unheard[channel, user]
    return Reply("You are forgotten. If you play again, I will keep your id again.")
