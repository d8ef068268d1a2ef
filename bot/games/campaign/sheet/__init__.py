"""What `/unit` shows of a fleet, a squadron or a race."""

from bot.core.pictures import Sheet
from bot.games.campaign.sheet.picture import unit_picture
from bot.games.campaign.sheet.text import unit_text
from bot.games.campaign.state import View


def describe(view: View, tag: str) -> tuple[list[str], Sheet | None]:
    return unit_text(view, tag), unit_picture(view.table, tag)
