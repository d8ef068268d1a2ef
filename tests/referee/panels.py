"""Reading all the pages of a panel's menus."""

from bot.referee.drafting.menus import UNIT_MENU
from bot.referee.drafting.panel import panel


def _all_pages(menu_at):
    menu = menu_at(0)
    options = list(menu.options) if menu else []
    while menu and menu.next_page:
        menu = menu_at(menu.next_page)
        options += menu.options
    return options


def unit_options(match, user):
    return _all_pages(lambda page: panel(match, user, pages={UNIT_MENU: page}).unit_menu)


def listed_units(match, user):
    """Each stage and unit that can be picked."""
    return [tuple(option.value.split(" ")) for option in unit_options(match, user)]


def order_options(match, user, focus):
    options = []
    for place, first in enumerate(panel(match, user, focus=focus).order_menus):

        def menu_at(page, place=place, first=first):
            return panel(match, user, focus=focus, pages={place + 1: page}).order_menus[place] if page else first

        options += _all_pages(menu_at)
    return options
