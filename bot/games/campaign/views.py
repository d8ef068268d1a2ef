"""What each viewer may know of a campaign. All hiding happens here."""

from bot.core.cache import Cache
from bot.core.viewers import Viewer, sole_side
from bot.games.campaign.state import CampaignState, View


def known_to(state: CampaignState, viewer: Viewer) -> CampaignState:
    """The state as a viewer may know it: the whole table, but no other race's reaction orders."""
    table = state.table.model_copy()
    table.cache = Cache()  # a shared one would hold work done on another race's draft
    reactions = {race: orders for race, orders in state.reactions.items() if race in viewer}
    return state.model_copy(update={"table": table, "reactions": reactions})


def view_of(known: CampaignState, viewer: Viewer) -> View:
    reactions = {fleet: reaction for orders in known.reactions.values() for fleet, reaction in orders.items()}
    return View(known.table, sole_side(viewer), reactions)
