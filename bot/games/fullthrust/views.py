"""What each viewer may know of a battle. All hiding happens here."""

from bot.core.viewers import Viewer, sole_side
from bot.games.fullthrust.state import Battle, Sealed, View


def known_to(battle: Battle, viewer: Viewer) -> Battle:
    """The battle without other sides' missions and stances. The table is public."""
    sealed = {side: own if side in viewer else Sealed() for side, own in battle.sealed.items()}
    return battle.model_copy(update={"sealed": sealed})


def view_of(known: Battle, viewer: Viewer) -> View:
    side = sole_side(viewer)
    if side:
        return View(known.table, side, known.sealed[side])
    together = Sealed()
    for sealed in known.sealed.values():
        together.missions.update(sealed.missions)
        together.stances.update(sealed.stances)
    return View(known.table, None, together)
